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


if __name__ == "__main__":
    job_file = Path(sys.argv[-1])
    job = json.loads(job_file.read_bytes())
    reading, writing = os.pipe()
    pipes = os.fdopen(os.dup(0), "rb", buffering=0), os.fdopen(writing, "wb")
    sys.stdin = os.fdopen(reading)
    threading.Thread(target=follow_command, args=(*pipes, job_file.parent), daemon=True).start()

    import bpy  # Under the bpy module, this import is what starts Blender.

    sys.path[:0] = job["tools"]
    if job["enable"]:
        bpy.ops.preferences.addon_enable(module=job["module"])
    importlib.import_module(job["module"] + ".headless").run(job["task"], job["data"])
