"""The Blender that this code is running in, and a second one like it."""

import os
from collections.abc import Callable, Generator, Mapping
from pathlib import Path

import bpy

from ..errors import UserError
from ..messages import Message
from ..second_blender import Blender, Job, crash_report, messages_in, started


def this_blender() -> Blender:
    program = bpy.app.binary_path
    return Blender(".".join(map(str, bpy.app.version)), Path(program) if program else None)


def in_background(
    task: str, data: Mapping[str, object], scratch: Path, receive: Callable[[Message], None]
) -> Generator[None, None, None]:
    """Each step passes on what a task has sent, without waiting. Closing this stops the task.

    It raises the task's UserError, or one of its own if that Blender stops early.
    """
    # Factory settings know nothing of the repository that the extension was installed in.
    source = Path(__file__).parents[1] / "__init__.py"
    job = Job(task, data, "rushing_place", source=str(source))
    log, options = scratch / "blender.log", ["--disable-autoexec"]
    with (
        log.open("wb") as output,
        log.open("rb") as written,
        started(this_blender(), job, scratch, os.environ, output, options) as process,
    ):
        status, unfinished, is_finished = None, b"", False
        while status is None:
            yield
            status = process.poll()
            *lines, unfinished = (unfinished + written.read()).split(b"\n")
            for message in messages_in(lines):
                is_finished |= message["kind"] == "finished"
                receive(message)
    if not is_finished:
        raise UserError(crash_report(status, log))
