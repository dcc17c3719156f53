"""Finding a script by a name such as `pictures/looks`, and running it where it can run."""

import ast
import runpy
import subprocess
import sys
from pathlib import Path

from rushing_place.cli.blender import find_blender
from rushing_place.cli.extension import installed_profile
from rushing_place.errors import UserError, unknown

from . import ROOT

SCRIPTS = ROOT / "scripts"
_FOLDERS = ("measurements", "pages", "pictures")


def all_scripts() -> dict[str, Path]:
    """A file named `*_in_blender.py` is not one: it is the half of a script that needs Blender."""
    paths = [path for folder in _FOLDERS for path in sorted(SCRIPTS.glob(f"{folder}/[a-z]*.py"))]
    return {
        f"{path.parent.name}/{path.stem}": path
        for path in paths
        if not path.stem.endswith("_in_blender")
    }


def module_name(name: str) -> str:
    return f"scripts.{name.replace('/', '.')}"


def runs_in_blender(script: Path) -> bool:
    return "IN_BLENDER = False" not in script.read_text("utf-8").splitlines()


def run_in_blender(name: str, *arguments: str) -> None:
    """In a Blender that has this checkout's zip installed. Exits if the script fails."""
    profile = installed_profile(find_blender())
    entry = SCRIPTS / "inside_blender.py"
    command = profile.blender.script_command(entry, module_name(name), *arguments)
    if profile.blender.program:
        command.insert(1, "--quiet")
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
