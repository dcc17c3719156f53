"""A Blender that has a shot open, and renders what it is asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

from ...effects.look import Look
from ...effects.look_paper import Bytes
from ...effects.palettes.choosing import as_requested
from ...effects.presets import load_look
from ...errors import UserError
from ...messages import Message
from ...second_blender import Blender
from ..blender import find_blender
from ..extension import installed_profile
from ..options import MOST_FRAMES
from ..profile import Task
from ..progress import console
from .contents import Contents
from .timing import timeline


class Renderer:
    def __init__(self, task: Task, shot: Message) -> None:
        self._task = task
        self._papers: dict[int, Bytes] = {}
        self.frames: list[int] = shot["frames"]
        self.timeline = timeline(self.frames, shot["step"], shot["end"])
        self.rate = Fraction(shot["rate"])
        self.pixel_aspect = Fraction(shot["pixel_aspect"]).limit_denominator(1000)
        self.has_sound: bool = shot["has_sound"]
        self.files = [(name, Path(path)) for name, path in shot["files"]]
        self.machine: dict[str, Any] = shot["machine"]
        outputs = zip(self.frames, shot["outputs"], strict=True)
        own = {number: list(map(Path, paths)) for number, paths in outputs}
        self.contents = Contents(shot["suffix"], shot["has_layers"], own)

    def render(self, number: int) -> Message:
        return self._task.ask(frame=number)

    def show(self, frame: Path) -> Path:
        """A frame of linear light as a PNG, which lasts until the next is asked for."""
        return Path(self._task.ask(show=for_blender(frame))["path"])

    def paper(self, number: int) -> Bytes:
        """What a frame with alpha lies on. It is remembered, since a cut outlasts its Blenders."""
        if number not in self._papers:
            self._papers[number] = tuple(self._task.ask(paper=number)["colour"])
        return self._papers[number]

    def mix_sound(self) -> Path:
        """From the first frame to the end of the last one's hold."""
        return Path(self._task.ask(first=self.frames[0], last=self.timeline[-1][0])["path"])


@contextmanager
def start_renderer(
    blender: Blender, task: str, shot: Path, request: dict[str, Any]
) -> Iterator[Renderer]:
    """Raises what the check before rendering finds."""
    with installed_profile(blender).start(task, {"path": for_blender(shot), **request}) as running:
        while (message := next(running.messages))["kind"] == "note":
            console.print(f"Note: {message['text']}")
        if len(message["frames"]) > MOST_FRAMES:
            raise UserError(f"One run renders at most {MOST_FRAMES} frames. Choose with --frames.")
        step = getattr(request.get("frames"), "step", 0) or message["step"]
        yield Renderer(running, message | {"step": step})


def check_request(request: dict[str, Any], blender: str | None) -> Blender:
    """Fail now on what can be known before Blender starts."""
    if request["look"] is not None:
        requested_look(request)
    return find_blender(blender)


def requested_look(request: dict[str, Any]) -> Look:
    return as_requested(load_look(request["look"]), request.get("palette"), request["settings"])


def require_file(shot: Path) -> None:
    if not shot.is_file():
        raise UserError(f"{shot} is a folder." if shot.is_dir() else f"{shot} does not exist.")


def for_blender(path: Path) -> str:
    """Blender would read a leading // as relative to the open file."""
    return str(path.parent.resolve() / path.name)
