"""Running a script, inside Blender or in this Python."""

import ast
import runpy
import subprocess
import sys

from rushing_place.cli.blender import find_blender
from rushing_place.cli.extension import installed_profile
from rushing_place.errors import UserError, unknown

from .finding import SCRIPTS, all_scripts, module_name, runs_in_blender


def run_in_blender(name: str, *arguments: str) -> None:
    """In a Blender that has this checkout's zip installed. Exits if the script fails."""
    profile = installed_profile(find_blender())
    entry = SCRIPTS / "inside_blender.py"
    command = profile.blender.script_command(
        entry, module_name(name), *arguments, options=["--quiet"]
    )
    if status := subprocess.call(command, env=profile.environment()):
        sys.exit(status)


def start(name: str = "", *arguments: str) -> None:
    try:
        if name:
            _run(name, arguments)
        else:
            _list_scripts()
    except UserError as error:
        sys.exit(f"Error: {error}")


def _run(name: str, arguments: tuple[str, ...]) -> None:
    scripts = all_scripts()
    if name not in scripts:
        raise unknown("script", name, scripts)
    if runs_in_blender(scripts[name]):
        run_in_blender(name, *arguments)
    else:
        sys.argv[1:] = arguments
        runpy.run_module(module_name(name), run_name="__main__", alter_sys=True)


def _list_scripts() -> None:
    for name, path in all_scripts().items():
        about = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        print(f"{name:34} {about.splitlines()[0]}")
