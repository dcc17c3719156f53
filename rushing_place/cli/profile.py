"""A private Blender profile that holds the extension, and the way to run tasks in it."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..cache import cache_folder
from ..errors import UserError
from ..files import replacing, writable_folder, writing
from ..messages import Message, decode
from .blender import Blender

MODULE = "bl_ext.user_default.rushing_place"


@dataclass(frozen=True)
class Profile:
    blender: Blender
    folder: Path
    has_own_colours: bool = False
    """Whether Blender uses its own OCIO config, whatever the environment names."""

    @property
    def package(self) -> Path:
        return self.folder / "extensions/user_default/rushing_place"

    @property
    def archive(self) -> Path:
        """The zip that was installed here."""
        return self.folder / "rushing_place.zip"

    def environment(self) -> dict[str, str]:
        """Variables for a Blender that uses this profile and leaves the user's own alone."""
        # BLENDER_USER_EXTENSIONS and its like would each outrank the profile.
        dropped = ("BLENDER_USER_", *(("OCIO", "BLENDER_OCIO") if self.has_own_colours else ()))
        kept = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
        return kept | {"BLENDER_USER_RESOURCES": str(self.folder)}

    def run(
        self,
        task: str,
        data: dict[str, Any],
        listen: Callable[[Message], None] = lambda message: None,
        *,
        enable: bool = True,
        tools: Path | None = None,
    ) -> None:
        """Call `rushing_place.headless.<task>(**data)` in Blender, passing on what it sends.

        The task's UserError is raised here. However this call ends, Blender has gone by then.
        `tools` is a folder of packages that the task may import.
        """
        with self.start(task, data, enable=enable, tools=tools) as running:
            for message in running.finish():
                listen(message)

    @contextmanager
    def start(
        self, task: str, data: dict[str, Any], *, enable: bool = True, tools: Path | None = None
    ) -> Iterator["Task"]:
        """Like `run`, for a task that answers requests until its standard input ends."""
        # Windows cannot delete a file that a Blender which is still leaving has open.
        made = tempfile.TemporaryDirectory(prefix="rushing-place-", ignore_cleanup_errors=True)
        with made as scratch:
            job = Path(scratch, "job.json")
            setting = {"module": MODULE, "enable": enable, "tools": [str(tools)] if tools else []}
            with writing(f"in {scratch}"):
                job.write_text(json.dumps(setting | {"task": task, "data": data}))
                # A copy, because a sandboxed Blender may not see where pip put this package.
                script = Path(shutil.copy(Path(__file__).with_name("launch.py"), scratch))
            with subprocess.Popen(
                self.blender.script_command(script, str(job)),
                # A Blender that is killed leaves its temporary files behind.
                env=self.environment() | dict.fromkeys(["TMPDIR", "TEMP"], scratch),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                # Under a limit on the size of files, a write then fails instead of killing it.
                restore_signals=False,
            ) as process:
                running = Task(process, Path(scratch))
                try:
                    yield running
                    list(running.finish())
                finally:
                    _end(process)
                    running.messages.close()


class Task:
    """A task that is running in Blender."""

    def __init__(self, process: Any, scratch: Path) -> None:
        self._process = process
        self.scratch = scratch
        self.messages = self._read()

    def ask(self, **request: Any) -> Message:
        self._tell(json.dumps(request))
        return next(self.messages)

    def finish(self) -> Iterator[Message]:
        """Ask no more, and give the messages that are still to come."""
        self._tell("")
        return self.messages

    def _tell(self, line: str) -> None:
        # If Blender has gone, its messages say why.
        with suppress(OSError):
            os.write(self._process.stdin.fileno(), line.encode() + b"\n")

    def _read(self) -> Generator[Message, None, None]:
        """Pass messages on and log the rest. Raise unless the task reaches its end."""
        log = self.scratch / "blender.log"
        with writing(log), log.open("wb") as logged:
            for line in self._process.stdout:
                match decode(line):
                    case None:
                        logged.write(line)
                    case {"kind": "error", "text": text}:
                        raise UserError(text)
                    case {"kind": "finished"}:
                        return
                    case message:
                        yield message
        raise _crash(self._process.wait(), log)


def _end(process: Any) -> None:
    process.kill()
    # The program may be a wrapper. Blender leaves when its input closes, and its output then ends.
    with suppress(subprocess.TimeoutExpired):
        process.communicate(timeout=10)


def _crash(status: int, log: Path) -> UserError:
    faults = [line for line in log.read_text("utf-8", "replace").splitlines() if "Error: " in line]
    cause = faults[0].strip() if faults else f"exit status {status}"
    try:
        kept = writable_folder(cache_folder() / "logs") / f"{log.parent.name}.log"
        with replacing(kept) as partial:
            shutil.copyfile(log, partial)
    except UserError as error:
        return UserError(f"Blender stopped early ({cause}). {error}")
    return UserError(f"Blender stopped early ({cause}). Its output is in {kept}")
