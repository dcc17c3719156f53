"""The `build` and `install` commands."""

import shutil
import subprocess
from pathlib import Path

import click

from ..errors import UserError
from ..files import replacing, writable_folder
from ..second_blender import Blender
from .blender import find_blender
from .extension import installed_profile
from .progress import progress_bar


def write_zip(output: Path, chosen_blender: str | None) -> None:
    if output.suffix.lower() != ".zip":
        raise UserError(f"The output must be a .zip file, and {output} is not.")
    writable_folder(output.parent)
    archive = _archive(find_blender(chosen_blender))
    with replacing(output) as partial:
        shutil.copyfile(archive, partial)
    click.echo(f"Wrote {output}. Drop it on a Blender window to install it.")


def install_for_user(chosen_blender: str | None) -> None:
    blender = find_blender(chosen_blender)
    if blender.program is None:
        raise UserError("Only the bpy module was found. Name the Blender program with --blender.")
    installer = ["--command", "extension", "install-file", "--repo", "user_default", "--enable"]
    result = subprocess.run(
        [blender.program, *installer, _archive(blender)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    # Blender's installer reports some failures only in words.
    lines = result.stdout.splitlines()
    installed = any(line.startswith("STATUS") and "nstalled" in line for line in lines)
    if result.returncode or not installed:
        faults = [line for line in lines if "error" in line.lower()] or ["it gave no reason"]
        raise UserError(f"Blender did not install the extension: {faults[-1]}")
    click.echo(f"Installed in Blender {blender.version}. Restart Blender if it is open.")


def _archive(blender: Blender) -> Path:
    with progress_bar("Building the extension"):
        return installed_profile(blender).archive
