"""Lets a script start itself again inside Blender, with the built extension importable."""

import subprocess
import sys
from pathlib import Path

_MARK = "--extension-in"


def blender_arguments() -> list[str] | None:
    """The script's arguments if it was started by `run_in_blender`."""
    if _MARK not in sys.argv:
        return None
    folder, *arguments = sys.argv[sys.argv.index(_MARK) + 1 :]
    sys.path.insert(0, folder)
    return arguments


def run_in_blender(script: str, arguments: list[str]) -> int:
    from prepare import prepare

    prepare(for_tests=True)
    from rushing_place.cli.blender import find_blender
    from rushing_place.cli.extension import installed_profile

    profile = installed_profile(find_blender())
    inside = [_MARK, str(profile.package.parent), *arguments]
    command = profile.blender.script_command(Path(script).resolve(), *inside)
    if profile.blender.program:
        command.insert(1, "--quiet")
    return subprocess.call(command, env=profile.environment())


def enter_blender(script: str) -> list[str]:
    """Return the script's arguments, inside Blender. Outside it, this never returns."""
    if (arguments := blender_arguments()) is None:
        sys.exit(run_in_blender(script, sys.argv[1:]))
    return arguments
