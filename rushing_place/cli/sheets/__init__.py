"""Contact sheets: one frame in many looks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import click
import numpy as np
from PIL import Image

from ...effects.presets import load_look, shipped_looks
from ...errors import UserError
from ...files import is_one_of, writable_folder
from ..footage.finding import VIDEO_SUFFIXES, find_files, is_video
from ..footage.image_writing import write_image
from ..footage.numbering import numbered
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
    _refuse_to_replace(output, (Path(p) for look in looks for p in look.image_paths().values()))
    if Path(source).suffix.lower() == ".blend":
        options = {"scene": scene, "allow_scripts": allow_scripts, "frame": frame}
        pictures = _from_shot(Path(source), presets, output, blender, options)
    elif scene or allow_scripts:
        raise UserError("--scene and --allow-scripts are for a .blend.")
    else:
        from .stills import tried_on

        files = find_files([source])
        _refuse_to_replace(output, files)
        pictures = tried_on(*_still_and_sequence(source, files, frame), looks)
    writable_folder(output.absolute().parent)
    cells = []
    with progress_bar("Preparing") as bar:
        bar.start("Trying looks", len(looks))
        for preset, look, picture in zip(presets, looks, pictures, strict=True):
            cells.append(Cell.of(Path(preset).stem, look.group, picture))
            bar.advance()
    write_image(output, np.asarray(page_of(cells)))
    click.echo(f"Wrote {len(cells)} look{'s' * (len(cells) != 1)} to {output}")


def _refuse_to_replace(output: Path, inputs: Iterable[Path]) -> None:
    if is_one_of(output, inputs):
        raise UserError(f"{output} is an input, and would be overwritten.")


def _still_and_sequence(
    source: str, files: list[Path], frame: int | None
) -> tuple[Path, list[Path]]:
    """A render's folder holds its videos too."""
    images = [each for each in files if each.suffix.lower() not in VIDEO_SUFFIXES] or files
    names = numbered(images)
    if not (found := [each for each in images if frame in (None, names[each].number)]):
        raise UserError(f"{source} has no frame {frame}.")
    if is_video(chosen := found[len(found) // 2]):
        raise UserError(f"{chosen} is a video. A sheet is made of one picture, or of a .blend.")
    return chosen, [each for each in images if names[each].sequence == names[chosen].sequence]


def _from_shot(
    shot: Path, presets: list[str], output: Path, blender: str | None, options: Mapping[str, object]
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
                elif message["kind"] == "reads":
                    _refuse_to_replace(output, map(Path, message["files"]))
                else:
                    with Image.open(files.pop(0)) as picture:
                        yield picture.convert("RGBA")
