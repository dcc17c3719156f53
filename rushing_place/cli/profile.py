"""A private Blender profile that holds the extension, and the way to run tasks in it."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..cache import cache_folder
from ..errors import UserError
from ..files import replacing, writable_folder, writing
from ..messages import MARK, Message
from ..second_blender import Blender, Job, crash_report, messages_in, readable_copy, started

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
        data: Mapping[str, object],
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
        self,
        task: str,
        data: Mapping[str, object],
        *,
        enable: bool = True,
        tools: Path | None = None,
    ) -> Iterator["Task"]:
        """Like `run`, for a task that answers requests until its standard input ends."""
        # Windows cannot delete a file that a Blender which is still leaving has open.
        made = tempfile.TemporaryDirectory(prefix="rushing-place-", ignore_cleanup_errors=True)
        with made as folder:
            scratch = Path(folder)
            watchdog = readable_copy(Path(__file__).with_name("watchdog.py"), scratch)
            paths = [str(tools)] if tools else []
            job = Job(task, data, MODULE, enable=enable, tools=paths, watchdog=str(watchdog))
            with started(self.blender, job, scratch, self.environment()) as process:
                running = Task(process, scratch)
                with closing(running.messages):
                    yield running
                    list(running.finish())


class Task:
    """A task that is running in Blender."""

    def __init__(self, process: subprocess.Popen[bytes], scratch: Path) -> None:
        assert process.stdin and process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self.scratch = scratch
        self._abandoned: UserError | None = None
        self.messages = self._read()

    def ask(self, **request: object) -> Message:
        self._tell(json.dumps(request))
        return next(self.messages)

    def finish(self) -> Iterator[Message]:
        """Ask no more, and give the messages that are still to come."""
        self._tell("")
        return self.messages

    def abandon(self, why: UserError) -> None:
        """End Blender, from any thread. Whoever is reading its messages then gets this error."""
        self._abandoned = why
        self._process.kill()
        # If that was only a wrapper, the end of its input makes the watchdog end Blender itself.
        with Path(os.devnull).open("wb") as nothing:
            os.dup2(nothing.fileno(), self._input.fileno())

    def _tell(self, line: str) -> None:
        # If Blender has gone, its messages say why.
        with suppress(OSError):
            os.write(self._input.fileno(), line.encode() + b"\n")

    def _read(self) -> Generator[Message, None, None]:
        """Raises unless the task reaches its end."""
        log = self.scratch / "blender.log"
        with writing(log), log.open("wb") as logged:
            for line in self._output:
                if MARK.encode() not in line:
                    logged.write(line)
                for message in messages_in([line]):
                    if message["kind"] == "finished":
                        return
                    yield message
        if self._abandoned:  # The watchdog may have deleted the log.
            raise self._abandoned
        raise UserError(f"{crash_report(self._process.wait(), log)} {_keep_log(log)}")


def _keep_log(log: Path) -> str:
    """Copy it out of the scratch folder. Returns where it is now, or why that failed, in words."""
    try:
        kept = writable_folder(cache_folder() / "logs") / f"{log.parent.name}.log"
        with replacing(kept) as partial:
            shutil.copyfile(log, partial)
    except UserError as error:
        return str(error)
    return f"Its output is in {kept}"
