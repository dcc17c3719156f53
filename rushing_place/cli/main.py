"""The command line. Commands import what they need when they run, so that each starts quickly."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import Any, NoReturn

import click

from ..errors import UserError
from ..files import discard_passing
from .options import (
    blender_option,
    look_options,
    opening_options,
    parse_rate,
    render_options,
    shot_options,
)
from .sheet import sheet
from .thumbnails import thumbnails


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
def commands() -> None:
    """Ink, print and paint looks for animation in Blender."""


commands.add_command(sheet)
commands.add_command(thumbnails)


@commands.command()
@click.argument("shot", required=False)
@click.option("-o", "--output", type=Path, metavar="DIR", default="out", show_default=True)
@look_options
@render_options
@blender_option
def demo(shot: str | None, **options: Any) -> None:  # noqa: ANN401
    """Build a demo shot: its .blend, frames and video, in DIR/SHOT.

    SHOT is kitchen, station, carriage, forest, city or office. `film` builds them all and cuts
    DIR/film.mp4. With no name, it renders the station's first take, at 1280x720.
    """
    from .rendering.demo import render_demo

    render_demo(shot, **options)


@commands.command()
@click.argument("shot", type=Path, metavar="SHOT.blend")
@click.option("-o", "--output", type=Path, metavar="DIR", required=True, help="Gets the frames.")
@shot_options
@click.option("--video", is_flag=True, help="Also write DIR/SHOT.mp4.")
@blender_option
def render(shot: Path, **options: Any) -> None:  # noqa: ANN401
    """Render a shot to DIR/0001.png and so on.

    The shot keeps its own look and settings unless told otherwise. The .blend is never changed.
    Run it again to resume, or on several machines to share the work.
    """
    from .rendering import render_file

    render_file(shot, **options)


@commands.command()
@click.argument("shot", type=Path, metavar="SHOT.blend")
@opening_options
@click.option(
    "--fix",
    "fixed_copy",
    type=Path,
    metavar="COPY.blend",
    help="Save a copy with simulations baked and colour settings put back.",
)
@blender_option
def check(shot: Path, **options: Any) -> None:  # noqa: ANN401
    """Name what would go wrong with a shot on a farm."""
    from .rendering.checking import check_file

    check_file(shot, **options)


@commands.command()
@click.argument("shot", type=Path, metavar="SHOT.blend")
@click.option("-o", "--output", type=Path, metavar="JOB.yaml", required=True)
@click.option(
    "--frames-to",
    type=Path,
    metavar="DIR",
    help="Gets the frames and video.  [default: SHOT-frames, beside the job]",
)
@click.option(
    "--chunk",
    type=click.IntRange(1),
    metavar="N",
    default=10,
    show_default=True,
    help="Frames in each task.",
)
@shot_options
@blender_option
def job(shot: Path, **options: Any) -> None:  # noqa: ANN401
    """Write an Open Job Description template for a farm.

    Its tasks render chunks of frames, and a last one encodes the video.
    """
    from .rendering.job import write_job

    write_job(shot, **options)


@commands.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option(
    "-o",
    "--output",
    metavar="FILE_OR_DIR",
    required=True,
    help="A folder, an image, a video, or numbered images such as out/####.png.",
)
@look_options
@click.option(
    "--pass",
    "layer_names",
    multiple=True,
    metavar="PASS=LAYER",
    help="Where an EXR keeps its image or a pass. May be repeated.",
)
@click.option("--fps", type=parse_rate, metavar="RATE", help="Of a video made of images.")
@click.option(
    "--step",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="Draw every Nth frame and hold it: 2 puts footage on twos.",
)
@click.option(
    "--depth",
    type=click.Choice(["8", "16"]),
    help="Bits in a PNG or TIFF.  [default: 16 if the footage has more than 8]",
)
@click.option(
    "--backend",
    type=click.Choice(["cpu", "gpu", "compositor"], case_sensitive=False),
    default="cpu",
    show_default=True,
    help="gpu and compositor need Blender.",
)
@blender_option
def stylize(**options: Any) -> None:  # noqa: ANN401
    """Give a look to images, sequences or video.

    An INPUT is a file, a folder, or a pattern such as 'shot/*.exr' or 'shot/####.png'. The look
    is rushing-place unless told otherwise. Inputs are never overwritten.
    """
    from .stylizing import stylize_footage

    stylize_footage(**options)


@commands.command()
@click.argument("preset", required=False)
def presets(preset: str | None) -> None:
    """List the shipped looks, or the values of one."""
    from .listing import list_looks, list_values

    if preset is None:
        list_looks()
    else:
        list_values(preset)


@commands.command()
@click.option(
    "-o", "--output", type=Path, metavar="FILE.zip", default="rushing_place.zip", show_default=True
)
@blender_option
def build(output: Path, blender: str | None) -> None:
    """Build the zip that artists install in Blender."""
    from .distribution import write_zip

    write_zip(output, blender)


@commands.command()
@blender_option
def install(blender: str | None) -> None:
    """Install and enable the extension in your own Blender."""
    from .distribution import install_for_user

    install_for_user(blender)


def main() -> None:
    # Imports make many objects and no garbage, so collecting often only slows the start.
    gc.set_threshold(100_000)
    # A name in any script must not stop the command on a terminal that cannot show it.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Leaving by an exception is what stops Blender and clears unfinished files.
    signal.signal(signal.SIGTERM, lambda number, frame: _stop("Stopped.", 128 + number))
    try:
        commands(prog_name="rushing-place", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        _stop(error.format_message(), error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except (UserError, OSError) as error:
        _fail(str(error), 1)
    except click.Abort:
        _stop("Stopped.", 128 + signal.SIGINT)
    finally:
        discard_passing()
    # Every file is closed by now, and taking numba apart would add a sixth to a short run.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)


def _fail(cause: str, status: int) -> NoReturn:
    _stop("Error: " + " ".join(cause.splitlines()), status)


def _stop(text: str, status: int) -> NoReturn:
    click.echo(text, err=True)
    sys.exit(status)
