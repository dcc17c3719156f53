"""The `render` and `demo` commands: check the request, run Blender, and collect its frames."""

import shutil
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from ..demo import SHOTS
from ..effects.presets import load_look
from ..errors import UserError, unknown
from ..messages import Message
from .blender import find_blender
from .extension import installed_profile
from .files import replacing, writable_folder
from .progress import Bar, console, progress_bar


def render_file(shot: Path, output: Path, video: bool, **request: Any) -> None:
    if not shot.is_file():
        raise UserError(f"{shot} is a folder." if shot.is_dir() else f"{shot} does not exist.")
    _render("render_shot", shot, output, video, **request)


def render_demo(name: str, output: Path, **request: Any) -> None:
    if name not in SHOTS:
        raise unknown("demo shot", name, SHOTS)
    shot = output / f"{name}.blend"
    _render("render_demo", shot, output, video=True, name=name, **request)
    click.echo(f"Wrote {shot}")


@dataclass
class Delivery:
    """Takes each frame from Blender's scratch folder to the user's."""

    folder: Path
    bar: Bar
    frames: list[Path] = field(default_factory=list)
    rate: Fraction = Fraction(24)
    pixel_aspect: Fraction = Fraction(1)

    def receive(self, message: Message) -> None:
        match message:
            case {"kind": "note", "text": text}:
                console.print(f"Note: {text}")
            case {"kind": "started", "count": count, "rate": rate, "pixel_aspect": aspect}:
                self.rate = Fraction(rate)
                self.pixel_aspect = Fraction(aspect).limit_denominator(1000)
                self.bar.start("Rendering", count)
            case {"kind": "frame", "number": number, "path": path}:
                self.frames.append(self.folder / f"{number:04}.png")
                with replacing(self.frames[-1]) as partial:
                    shutil.move(path, partial, copy_function=shutil.copyfile)
                self.bar.advance()
            case {"kind": "passes", "number": number, "path": path}:
                from .footage.image_writing import write_passes

                target = writable_folder(self.folder / "passes") / f"{number:04}.exr"
                write_passes(target, Path(path), message["alpha"], self.rate, message["numbers"])
                Path(path).unlink()


def _render(
    task: str, shot: Path, output: Path, video: bool, blender: str | None, **request: Any
) -> None:
    if request["look"] is not None:
        load_look(request["look"]).with_settings(list(request["settings"]))
    found = find_blender(blender)
    writable_folder(output)
    with progress_bar("Preparing") as bar:
        delivery = Delivery(output, bar)
        # Blender would read a leading // as relative to the open file.
        path = shot.parent.resolve() / shot.name
        installed_profile(found).run(task, {"path": str(path), **request}, delivery.receive)
    count = len(delivery.frames)
    click.echo(f"Wrote {count} frame{'s' * (count != 1)} in {output}")
    if request.get("save_passes"):
        click.echo(f"Wrote passes for `rushing-place stylize` in {output / 'passes'}")
    if video:
        _encode(delivery, output / f"{shot.stem}.mp4")


def _encode(delivery: Delivery, target: Path) -> None:
    from .footage.image_reading import read_image
    from .footage.video import writing_video

    with (
        progress_bar("Encoding") as bar,
        writing_video(target, delivery.rate, delivery.pixel_aspect) as video,
    ):
        bar.start("Encoding", len(delivery.frames))
        for frame in delivery.frames:
            video.add(read_image(frame, (), {}).inputs["image"])
            bar.advance()
    click.echo(f"Wrote {target}")
