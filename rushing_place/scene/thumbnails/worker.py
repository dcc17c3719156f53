"""A second Blender that renders a batch while the user's own stays free, and safe from crashes."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Generator, Iterator
from pathlib import Path

import bpy

from ...errors import UserError
from ...files import writing
from ...messages import decode
from .batch import Batch

PAUSE = 0.1  # seconds between looks at how it is getting on


def render_batch(batch: Batch, scratch: Path) -> None:
    """Wait until every icon has been written or has failed."""
    for _ in working_on(batch, scratch):
        time.sleep(PAUSE)


def working_on(batch: Batch, scratch: Path) -> Generator[None, None, None]:
    """Each step brings the batch up to date, without waiting. Closing this stops the work."""
    while batch.waiting:
        try:
            yield from _one_blender(batch, scratch)
        except UserError as error:
            batch.interrupted(error)


def _one_blender(batch: Batch, scratch: Path) -> Iterator[None]:
    request, log = scratch / "request.json", scratch / "blender.log"
    with writing(request):
        request.write_text(json.dumps(batch.request()))
    environment = os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(scratch))
    with log.open("wb") as output, log.open("rb") as written:
        process = subprocess.Popen(
            _command(request),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        try:
            status, unfinished = None, b""
            while status is None:
                yield
                status = process.poll()
                *lines, unfinished = (unfinished + written.read()).split(b"\n")
                for message in filter(None, map(decode, lines)):
                    if message["kind"] == "error":
                        raise UserError(message["text"])
                    batch.receive(message)
        finally:
            process.kill()
            process.wait()
    if batch.waiting:
        raise UserError(f"Blender stopped early (exit status {status}).")


def _command(request: Path) -> list[str]:
    script = str(Path(__file__).with_name("start.py"))
    if not bpy.app.binary_path:  # the bpy module
        return [sys.executable, "-P", script, str(request)]
    options = ["--background", "--factory-startup", "--disable-autoexec"]
    return [bpy.app.binary_path, *options, "--python", script, "--", str(request)]
