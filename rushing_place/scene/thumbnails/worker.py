"""A second Blender that renders a batch while the user's own stays free, and safe from crashes."""

import os
import time
from collections.abc import Generator, Iterator
from pathlib import Path

from ...blender.program import this_blender
from ...errors import UserError
from ...second_blender import Job, crash_report, messages_in, started
from .batch import PATIENCE, Batch, given_up

PAUSE = 0.1  # seconds between checks on its progress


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
    # Factory settings know nothing of the repository that the extension was installed in.
    source = Path(__file__).parents[2] / "__init__.py"
    job = Job("render_icons", batch.request(), "rushing_place", source=str(source))
    log, options = scratch / "blender.log", ["--disable-autoexec"]
    with (
        log.open("wb") as output,
        log.open("rb") as written,
        started(this_blender(), job, scratch, os.environ, output, options) as process,
    ):
        status, unfinished, heard = None, b"", time.monotonic()
        while status is None:
            yield
            status = process.poll()
            *lines, unfinished = (unfinished + written.read()).split(b"\n")
            for message in messages_in(lines):
                batch.receive(message)
                heard = time.monotonic()
            if batch.current and time.monotonic() - heard > PATIENCE:
                raise given_up(PATIENCE)
    if batch.waiting:
        raise UserError(crash_report(status, log))
