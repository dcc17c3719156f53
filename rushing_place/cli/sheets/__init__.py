"""Contact sheets: one frame in many looks."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click
import numpy as np
from PIL import Image

from ...effects.presets import load_look, shipped_looks
from ...errors import UserError
from ...files import writable_folder
from ..footage.finding import find_files, frame_number, is_video
from ..footage.image_writing import write_image
from ..progress import console, progress_bar
from .page import Cell, page_of


def write_sheet(
    source: str,
    output: Path,
    presets: Sequence[str],
    frame: int | None,
    scene: str | None,
    allow_scripts: bool,
    blender: str | None,
) -> None:
    if output.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise UserError(f"A sheet is a .png or .jpg file, unlike {output}.")
    presets = list(presets or shipped_looks())
    looks = [load_look(each) for each in presets]
    if Path(source).suffix.lower() == ".blend":
        options = {"scene": scene, "allow_scripts": allow_scripts, "frame": frame}
        pictures = _from_shot(Path(source), presets, blender, options)
    elif scene or allow_scripts:
        raise UserError("--scene and --allow-scripts are for a .blend.")
    else:
        from .stills import tried_on

        pictures = tried_on(_still(source, frame, output), looks)
    writable_folder(output.absolute().parent)
    cells = []
    with progress_bar("Preparing") as bar:
        bar.start("Trying looks", len(looks))
        for preset, look, picture in zip(presets, looks, pictures, strict=True):
            cells.append(Cell.of(Path(preset).stem, look.group, picture))
            bar.advance()
    write_image(output, np.asarray(page_of(cells)))
    click.echo(f"Wrote {len(cells)} look{'s' * (len(cells) != 1)} to {output}")


def _still(source: str, frame: int | None, output: Path) -> Path:
    files = find_files([source])
    if output.exists() and any(map(output.samefile, files)):
        raise UserError(f"{output} is an input, and would be overwritten.")
    if frame is not None and not (files := [f for f in files if frame_number(f) == frame]):
        raise UserError(f"{source} has no frame {frame}.")
    if is_video(chosen := files[len(files) // 2]):
        raise UserError(f"{chosen} is a video. A sheet is made of one picture, or of a .blend.")
    return chosen


def _from_shot(
    shot: Path, presets: list[str], blender: str | None, options: Mapping[str, object]
) -> Iterator[Image.Image]:
    from tempfile import TemporaryDirectory

    from ..blender import find_blender
    from ..extension import installed_profile
    from ..rendering.renderer import for_blender, require_file

    require_file(shot)
    with TemporaryDirectory(prefix="rushing-place-") as folder:
        files = [str(Path(folder, f"{number}.png")) for number in range(len(presets))]
        data = {"path": for_blender(shot), "pictures": list(zip(presets, files, strict=True))}
        with installed_profile(find_blender(blender)).start(
            "try_looks", {**data, **options}
        ) as task:
            for message in task.finish():
                if message["kind"] == "note":
                    console.print(f"Note: {message['text']}")
                else:
                    with Image.open(files.pop(0)) as picture:
                        yield picture.convert("RGBA")
