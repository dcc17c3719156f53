"""A second Blender that renders a batch while the user's own stays free, and safe from crashes."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from ...blender.program import in_background
from ...errors import UserError
from ...messages import Message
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
            if batch.waiting:
                batch.interrupted(error)


def _one_blender(batch: Batch, scratch: Path) -> Iterator[None]:
    heard = time.monotonic()

    def receive(message: Message) -> None:
        nonlocal heard
        batch.receive(message)
        heard = time.monotonic()

    with closing(in_background("render_icons", batch.request(), scratch, receive)) as steps:
        for _ in steps:
            if batch.current and time.monotonic() - heard > PATIENCE:
                raise given_up(PATIENCE)
            yield
