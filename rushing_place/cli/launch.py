"""The script that Blender starts with. It hands a job to the extension in the private profile."""

import importlib
import json
import os
import shutil
import sys
import threading
from pathlib import Path
from typing import BinaryIO


def follow_command(commands: BinaryIO, requests: BinaryIO, scratch: Path) -> None:
    """Pass requests on, up to an empty line. Leave as soon as the command has, even mid-frame.

    However the command ends, the system closes its end of the pipe.
    """
    for line in commands:
        if not line.strip():
            requests.close()
        elif not requests.closed:
            requests.write(line)
            requests.flush()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


def take_standard_input() -> BinaryIO:
    """The command's pipe, with the null device left in its place.

    On Windows, numpy's libraries examine standard input as they load, and hang while another
    thread is waiting to read it (numpy issue 24290).
    """
    commands = os.fdopen(os.dup(0), "rb", buffering=0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return commands


if __name__ == "__main__":
    job_file = Path(sys.argv[-1])
    job = json.loads(job_file.read_bytes())
    reading, writing = os.pipe()
    pipes = take_standard_input(), os.fdopen(writing, "wb")
    sys.stdin = os.fdopen(reading)
    threading.Thread(target=follow_command, args=(*pipes, job_file.parent), daemon=True).start()

    import bpy  # Under the bpy module, this import is what starts Blender.

    sys.path[:0] = job["tools"]
    if job["enable"]:
        bpy.ops.preferences.addon_enable(module=job["module"])
    importlib.import_module(job["module"] + ".headless").run(job["task"], job["data"])
