"""The `sheet` command."""

from pathlib import Path
from typing import Any

import click

from .options import LAST_FRAME, blender_option, opening_options


@click.command()
@click.argument("source", metavar="INPUT")
@click.option("-o", "--output", type=Path, metavar="FILE.png", required=True)
@click.option(
    "--look",
    "presets",
    multiple=True,
    metavar="PRESET",
    help="Show this look, and not every shipped one. May be repeated.",
)
@click.option(
    "--frame",
    type=click.IntRange(0, LAST_FRAME),
    metavar="N",
    help="Instead of the .blend's current frame, or the middle of a sequence.",
)
@opening_options
@blender_option
def sheet(**options: Any) -> None:  # noqa: ANN401
    """Show one frame in every look, fitted, on a contact sheet.

    INPUT is a .blend, a photograph, or passes from `render --save-passes`: one file or a folder.
    """
    from .sheets import write_sheet

    write_sheet(**options)
