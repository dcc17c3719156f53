"""Progress on standard error: bars in a terminal, and a plain line for each tenth in a log."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

# File names are text, whatever brackets and colons they hold.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


class Bar:
    def __init__(self, progress: Progress, label: str) -> None:
        self._progress = progress
        self._task = progress.add_task(label, total=None)
        self._label, self._done, self._total = label, 0, 1

    def start(self, label: str, total: int) -> None:
        self._label, self._done, self._total = label, 0, total
        self._progress.reset(self._task, description=label, total=total)

    def advance(self) -> None:
        self._done += 1
        self._progress.advance(self._task)
        new_tenth = 10 * self._done // self._total > 10 * (self._done - 1) // self._total
        if new_tenth and not console.is_terminal:
            console.print(f"{self._label} {self._done}/{self._total}")


@contextmanager
def progress_bar(label: str) -> Iterator[Bar]:
    """A bar that pulses under this label until it is started with a total."""
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    progress = Progress(*columns, console=console, transient=True)
    bar = Bar(progress, label)
    if console.is_terminal:
        with progress:
            yield bar
    else:
        yield bar
