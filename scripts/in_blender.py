"""Lets a script start itself again inside Blender, with the built extension importable."""

import subprocess
import sys
from pathlib import Path

_MARK = "--extension-in"


def enter_blender(script: str) -> list[str]:
    """Return the script's arguments, inside Blender. Outside it, this never returns."""
    if _MARK in sys.argv:
        folder, *arguments = sys.argv[sys.argv.index(_MARK) + 1 :]
        sys.path.insert(0, folder)
        return arguments

    from prepare import prepare

    prepare(for_tests=True)
    from rushing_place.cli.blender import find_blender
    from rushing_place.cli.extension import installed_profile

    profile = installed_profile(find_blender())
    inside = [_MARK, str(profile.package.parent), *sys.argv[1:]]
    command = profile.blender.script_command(Path(script).resolve(), *inside)
    if profile.blender.program:
        command.insert(1, "--quiet")
    sys.exit(subprocess.call(command, env=profile.environment()))
