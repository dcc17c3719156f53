"""Find a Blender that is new enough: a program, or else the `bpy` module."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from ..cache import cache_folder
from ..errors import UserError
from ..second_blender import Blender

OLDEST = (5, 2)
WANTED = "Blender {}.{} or later".format(*OLDEST)

# Folders, and the patterns of a Blender inside them.
USUAL_PLACES = {
    "linux": [
        ("/opt", "[bB]lender*/blender"),
        ("/snap/bin", "blender"),
        ("~", "[bB]lender*/blender"),
        ("~/.local/share/Steam/steamapps/common", "Blender/blender"),
    ],
    "darwin": [
        ("/Applications", "Blender*.app/Contents/MacOS/Blender"),
        ("~/Applications", "Blender*.app/Contents/MacOS/Blender"),
    ],
    "win32": [
        ("$ProgramFiles/Blender Foundation", "Blender*/blender.exe"),
        ("${ProgramFiles(x86)}/Steam/steamapps/common", "Blender/blender.exe"),
    ],
}


def unpacked_folder() -> Path:
    """Where the set-up scripts put Debian's Blender."""
    return cache_folder() / "debian-blender"


def find_blender(chosen: str | None = None) -> Blender:
    """The Blender that the user chose, here or in $BLENDER; otherwise the first that will do."""
    if chosen := chosen or os.environ.get("BLENDER"):
        return _chosen_blender(chosen)
    too_old = ""
    for blender in _installed_blenders():
        if _is_new_enough(blender):
            return blender
        too_old = f" ({blender.program or 'the bpy module'} is {blender.version})"
    raise UserError(
        f"{WANTED} was not found{too_old}. Install it from blender.org, name it with --blender, "
        "or run `pip install bpy` under Python 3.13."
    )


def _is_new_enough(blender: Blender) -> bool:
    return tuple(map(int, blender.version.split(".")[:2])) >= OLDEST


def _chosen_blender(name: str) -> Blender:
    # Text, since a Path would turn ./blender into blender, and Python 3.11 on Windows takes none.
    path = os.path.expanduser(name)  # noqa: PTH111
    if Path(path).suffix == ".app":
        path += "/Contents/MacOS/Blender"
    # Python 3.11 adds .exe only to a name with no folder.
    program = shutil.which(path) or shutil.which(f"{path}.exe")
    if program is None:
        raise UserError(f"No Blender at {name}: --blender and $BLENDER name the program itself.")
    blender = _ask_version(Path(program))
    if blender is None:
        raise UserError(f"{name} is not a working Blender: it gave no version.")
    if not _is_new_enough(blender):
        raise UserError(f"{name} is Blender {blender.version}, and {WANTED} is needed.")
    return blender


def _installed_blenders() -> Iterator[Blender]:
    yield from filter(None, map(_ask_version, _programs()))
    try:
        yield Blender(importlib.metadata.version("bpy"), program=None)
    except importlib.metadata.PackageNotFoundError:
        return


def _programs() -> Iterator[Path]:
    for folder in os.get_exec_path():
        if program := shutil.which("blender", path=folder):
            yield Path(program)
    for folder, pattern in USUAL_PLACES.get(sys.platform, []):
        yield from sorted(Path(os.path.expandvars(folder)).expanduser().glob(pattern), reverse=True)
    yield from unpacked_folder().glob("blender")


def _ask_version(program: Path) -> Blender | None:
    program = program.absolute()
    try:
        answer = subprocess.run(
            [program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"^Blender (\d+\.\d+[\w. ]*)", answer.stdout, re.MULTILINE)
    return Blender(".".join(re.findall(r"\d+", found[1].decode())), program) if found else None
