"""The command line. Commands import what they need when they run, so that each starts quickly."""

import shutil
import sys
from pathlib import Path

import click

from ..errors import UserError

blender_option = click.option(
    "--blender", metavar="PROGRAM", help="The Blender to use. Also read from $BLENDER."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
def commands() -> None:
    """Ink, print and paint looks for animation in Blender."""


@commands.command()
@click.option("-o", "--output", type=Path, metavar="FILE.zip", default="rushing_place.zip")
@blender_option
def build(output: Path, blender: str | None) -> None:
    """Build the zip that artists install in Blender."""
    from .blender import find_blender
    from .extension import installed_profile
    from .files import replacing, writable_folder

    writable_folder(output.parent)
    with replacing(output) as partial:
        shutil.copyfile(installed_profile(find_blender(blender)).archive, partial)


def main() -> None:
    try:
        commands()
    except UserError as error:
        sys.exit(f"Error: {error}")
