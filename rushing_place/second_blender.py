"""Running a task of `headless/` in a Blender of its own, for the command or for the sidebar.

The command reads that Blender's output from a pipe. The sidebar must not wait, so it reads a file.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from .errors import UserError
from .files import writing
from .messages import MARK, Message, decode


@dataclass(frozen=True)
class Blender:
    version: str
    program: Path | None
    """None stands for the `bpy` module of this Python."""

    def script_command(
        self, script: Path, *arguments: str, options: Sequence[str] = ()
    ) -> list[str]:
        """The command that runs a Python script from factory settings, with no window.

        `options` are for Blender's program. The `bpy` module takes none.
        """
        if self.program is None:
            return [sys.executable, "-P", str(script), "--", *arguments]
        usual = ["--background", "--factory-startup", "--python-exit-code", "1"]
        return [str(self.program), *usual, *options, "--python", str(script), "--", *arguments]


@dataclass(frozen=True)
class Job:
    """A call of `<module>.headless.<task>(**data)`, which `start_task.py` makes."""

    task: str
    data: Mapping[str, object]
    module: str
    source: str = ""
    """The package's `__init__.py`, if Blender cannot find it by its name."""
    enable: bool = False
    """Whether to enable the extension first."""
    tools: Sequence[str] = ()
    """Folders of other packages that the task may import."""
    watchdog: str = ""
    """A Python file whose `start(scratch)` is called before anything else."""


@contextmanager
def started(
    blender: Blender,
    job: Job,
    scratch: Path,
    environment: Mapping[str, str],
    log: BinaryIO | None = None,
    options: Sequence[str] = (),
) -> Iterator[subprocess.Popen[bytes]]:
    """A Blender that is doing the job. However the block ends, it has gone by then.

    With a `log`, its output goes there and it has no input. Otherwise both are pipes.
    """
    job_file = scratch / "job.json"
    with writing(f"in {scratch}"):
        job_file.write_text(json.dumps(vars(job)))
    script = readable_copy(Path(__file__).with_name("start_task.py"), scratch)
    with subprocess.Popen(
        blender.script_command(script, str(job_file), options=options),
        # A Blender that is killed leaves its temporary files behind.
        env={**environment, "TMPDIR": str(scratch), "TEMP": str(scratch)},
        stdin=subprocess.DEVNULL if log else subprocess.PIPE,
        stdout=log or subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # Under a limit on the size of files, a write then fails instead of killing it.
        restore_signals=False,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
            # If that was only a wrapper, closing the input makes the watchdog end Blender itself.
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=10)


def readable_copy(script: Path, scratch: Path) -> Path:
    """A sandboxed Blender may not see where this package is installed, but does see `scratch`."""
    with writing(f"in {scratch}"):
        return Path(shutil.copyfile(script, scratch / script.name))


def messages_in(lines: Iterable[bytes]) -> Iterator[Message]:
    """What the task has sent, among these lines of output. Its UserError is raised here."""
    for message in filter(None, map(decode, lines)):
        if message["kind"] == "error":
            raise UserError(message["text"])
        yield message


def crash_report(status: int, log: Path) -> str:
    """What to tell the user of a Blender that ended before its task did."""
    lines = log.read_text("utf-8", "replace").splitlines()
    faults = (line.strip() for line in lines if "Error: " in line and MARK not in line)
    return f"Blender stopped early ({next(faults, f'exit status {status}')})."
