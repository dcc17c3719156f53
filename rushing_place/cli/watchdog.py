"""Makes the command's Blender leave when the command does, even in the middle of a frame.

It runs inside that Blender. It needs a thread, which an extension may not use, so it is not in
the zip.
"""

import os
import shutil
import sys
import threading
from pathlib import Path
from typing import BinaryIO


def follow_command(commands: BinaryIO, requests: BinaryIO, scratch: Path) -> None:
    """Pass requests on, up to an empty line. Exit when the command's pipe closes.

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


def start(scratch: Path) -> None:
    reading, writing = os.pipe()
    pipes = take_standard_input(), os.fdopen(writing, "wb")
    sys.stdin = os.fdopen(reading)
    threading.Thread(target=follow_command, args=(*pipes, scratch), daemon=True).start()
