"""Reading and writing in threads of their own, a bounded number of frames away from the work."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")

THREADS = min(os.cpu_count() or 1, 16)
BYTES_IN_A_LANE = 512 << 20


class Lane(Generic[T]):
    """Tasks that run in the background, and whose results come back in order."""

    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self._pool = pool
        self._waiting: deque[Future[T]] = deque()
        self._room = 1

    def fit(self, bytes_per_frame: int) -> None:
        self._room = max(1, min(THREADS + 1, BYTES_IN_A_LANE // bytes_per_frame))

    def map(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        for task in tasks:
            self._waiting.append(self._pool.submit(task))
            while len(self._waiting) > self._room:
                yield self._waiting.popleft().result()
        while self._waiting:
            yield self._waiting.popleft().result()


@contextmanager
def lane(*, in_turn: bool) -> Iterator[Lane]:
    """`in_turn` runs the tasks one after another, as a video's frames need."""
    pool = ThreadPoolExecutor(1 if in_turn else THREADS)
    try:
        yield Lane(pool)
    finally:
        pool.shutdown(cancel_futures=True)
