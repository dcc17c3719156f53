"""The `thumbnails` command."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import TYPE_CHECKING, Any

import click

from ..errors import UserError
from ..messages import Message
from ..scene.thumbnails.batch import PATIENCE, Batch, given_up, models_in
from ..scene.thumbnails.style import DEFAULT_STYLE, SIDES, Style, checked_background
from .options import blender_option

if TYPE_CHECKING:
    from .profile import Task


def parse_icon_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?\s*", text)
    if not found:
        raise ValueError(f"{text!r} is not like 256 or 256x128.")
    width, height = int(found[1]), int(found[2] or found[1])
    if not all(SIDES[0] <= side <= SIDES[1] for side in (width, height)):
        raise ValueError("each side goes from {} to {} pixels.".format(*SIDES))
    return width, height


def _number(
    name: str, low: float, high: float, unit: str, tip: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def parse(text: str) -> float:
        if not low <= (number := float(text)) <= high:
            raise ValueError(f"it goes from {low} to {high}.")
        return number

    default = getattr(DEFAULT_STYLE, name)
    return click.option(
        f"--{name}", type=parse, default=default, show_default=True, metavar=unit, help=tip
    )


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=Path, metavar="INPUT...")
@click.option("-o", "--output", type=Path, metavar="DIR", required=True, help="Gets the icons.")
@click.option(
    "--size",
    type=parse_icon_size,
    default=str(DEFAULT_STYLE.width),
    show_default=True,
    metavar="N|WxH",
    help="In pixels.",
)
@click.option(
    "--background",
    default="transparent",
    show_default=True,
    metavar="COLOUR|IMAGE",
    help="'#1a2b3c', say, or a picture.",
)
@click.option("--look", metavar="PRESET", help="A shipped look, or a preset file.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="EFFECT.PARAM=VALUE",
    help="Change one value of the look. May be repeated.",
)
@click.option(
    "--fit/--no-fit", default=DEFAULT_STYLE.fit, help="Fit ink to each model's tones, or not."
)
@_number("turn", -360, 360, "DEGREES", "Around the model, from its front.")
@_number("tilt", -90, 90, "DEGREES", "Above the horizon.")
@click.option("--orthographic", is_flag=True, help="No perspective.")
@_number("margin", 0, 45, "PERCENT", "Left clear on each side.")
@click.option(
    "--engine",
    type=click.Choice(["auto", "cycles", "eevee"], case_sensitive=False),
    default=DEFAULT_STYLE.engine,
    help="auto is Cycles, unless a model needs EEVEE.",
)
@click.option(
    "--samples",
    type=click.IntRange(1, 65_536),
    default=DEFAULT_STYLE.samples,
    show_default=True,
    metavar="N",
    help="For each pixel.",
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 1_000_000),
    default=PATIENCE,
    show_default=True,
    metavar="SECONDS",
    help="Give up a model that takes longer.",
)
@click.option("--replace", is_flag=True, help="Also overwrite pictures made or edited elsewhere.")
@blender_option
def thumbnails(
    inputs: tuple[Path, ...],
    output: Path,
    size: tuple[int, int],
    background: str,
    replace: bool,
    timeout: int,
    blender: str | None,
    **options: Any,  # noqa: ANN401
) -> None:
    """Render an icon of each model, as DIR/NAME.png.

    An INPUT is a .blend, glTF, FBX or OBJ file, or a folder that holds them at any depth. A bad
    file is named, and the rest finish. Scripts in files are never run.
    """
    from ..scene.thumbnails.marks import icon_look

    style = Style(*size, background=checked_background(background), **options)
    if icon_look(style) is None and style.settings:
        raise UserError("--set changes a look. Choose one with --look.")
    if not any(path.exists() for path in inputs):
        raise UserError(f"{inputs[0]} does not exist.")
    with TemporaryDirectory(prefix="rushing-place-") as folder:
        batch = Batch(models_in(inputs), output, _with_plain_picture(style, Path(folder)), replace)
        _render(batch, blender, timeout)
    click.echo(batch.summary())
    if failed := len(batch.failures):
        raise UserError(f"{failed} of {batch.total} failed.")


def _with_plain_picture(style: Style, folder: Path) -> Style:
    """Blender would follow neither a photograph's orientation nor its profile."""
    if not style.background or style.background.startswith("#"):
        return style
    from .footage.image_reading import read_image
    from .footage.image_writing import write_image

    copy = folder / Path(style.background).with_suffix(".png").name
    write_image(copy, read_image(Path(style.background), (), {}).inputs["image"])
    return style._replace(background=str(copy))


def _render(batch: Batch, blender: str | None, timeout: int) -> None:
    from .blender import find_blender
    from .extension import installed_profile
    from .progress import console, progress_bar

    shown = {"Note": 0, "Failed": 0}

    def show() -> None:
        for heading, lines in (("Note", batch.notes), ("Failed", batch.failures)):
            for line in lines[shown[heading] :]:
                console.print(f"{heading}: {line}")
            shown[heading] = len(lines)

    def receive(message: Message) -> None:
        batch.receive(message)
        show()
        if message["kind"] in ("written", "failed"):
            bar.advance()

    with progress_bar("Preparing") as bar:
        profile = installed_profile(find_blender(blender))
        bar.start("Rendering", batch.total)
        while batch.waiting:
            try:
                with profile.start("render_icons", batch.request(), enable=False) as task:
                    for message in _in_time(task, timeout):
                        receive(message)
            except UserError as error:
                batch.interrupted(error)
                show()
                bar.advance()


def _in_time(task: "Task", seconds: int) -> Iterator[Message]:
    """Its messages. If a model takes longer than this, Blender is ended."""
    timer: Timer | None = None
    try:
        for message in task.finish():
            if timer and message["kind"] != "note":
                timer.cancel()
            if message["kind"] == "began":
                timer = Timer(seconds, task.abandon, [given_up(seconds)])
                timer.daemon = True
                timer.start()
            yield message
    finally:
        if timer:
            timer.cancel()
