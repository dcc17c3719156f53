"""nodebpy, which writes the node groups while the zip is built.

It runs in Blender's Python and asks for 3.13, so it cannot be a dependency of this package.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from ..cache import cache_folder
from ..errors import UserError
from ..files import draft_folder, writable_folder

NODEBPY = "nodebpy==520.40.0"
_FOR_BLENDER = ["--ignore-requires-python", "--only-binary", ":all:", "--no-deps", "--no-compile"]


def build_tools() -> Path:
    """The folder that holds it. pip fetches it the first time."""
    folder = cache_folder() / "tools" / NODEBPY.replace("==", "-")
    if not folder.exists():
        with draft_folder(writable_folder(folder.parent)) as scratch:
            draft = scratch / "draft"
            install = [sys.executable, "-m", "pip", "install", "--target", str(draft), NODEBPY]
            result = subprocess.run(
                [*install, *_FOR_BLENDER], stdin=subprocess.DEVNULL, capture_output=True
            )
            if result.returncode:
                said = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
                raise UserError(
                    f"The first build needs {NODEBPY}, and pip could not fetch it ({said}). "
                    f"Go online once, or unpack its wheel in {folder}."
                )
            with suppress(OSError):  # Another command may have finished first.
                draft.rename(folder)
    return folder
