"""The `check` command."""

from pathlib import Path

import click

from ...errors import UserError
from ...messages import Message
from ..blender import find_blender
from ..extension import installed_profile
from ..progress import console
from .folder import counted
from .renderer import for_blender, require_file


def check_file(shot: Path, fixed_copy: Path | None, blender: str | None, **options: object) -> None:
    require_file(shot)
    if fixed_copy:
        _check_copy(fixed_copy)
    problems: list[Message] = []

    def listen(message: Message) -> None:
        if message["kind"] == "note":
            console.print(f"Note: {message['text']}")
        else:
            problems.append(message)

    paths = {"path": for_blender(shot), "fixed_copy": fixed_copy and for_blender(fixed_copy)}
    installed_profile(find_blender(blender)).run("check_shot", paths | options, listen)
    for problem in problems:
        click.echo(f"{problem['text']} {problem['remedy']}")
    if fixed_copy:
        click.echo(f"Wrote {fixed_copy}")
    if problems:
        raise UserError(f"{fixed_copy or shot} has {counted(len(problems), 'problem')}.")
    click.echo(f"{fixed_copy or shot} is ready for a farm")


def _check_copy(copy: Path) -> None:
    if copy.suffix != ".blend":
        raise UserError(f"--fix takes a name that ends in .blend, unlike {copy}.")
    if copy.exists():
        raise UserError(f"{copy} exists. Give --fix a new name.")
