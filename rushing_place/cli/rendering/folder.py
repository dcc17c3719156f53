"""The output folder, which earlier renders and other machines may use too."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from fractions import Fraction
from itertools import chain, count
from pathlib import Path

from ...errors import UserError
from ...files import beside, claimed, replacing, sweep, writable_folder, writing
from ...messages import Message
from ..options import frames_text
from ..progress import console
from .fingerprint import file_status
from .stamps import read_stamp, stamp_text, stamped_png

EARLIER = "earlier"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


class OutputFolder:
    def __init__(self, path: Path, fingerprint: str, with_passes: bool) -> None:
        self.path, self.fingerprint, self.with_passes = path, fingerprint, with_passes
        self._stamps: dict[Path, tuple[object, str]] = {}

    def picture(self, number: int) -> Path:
        return self.path / f"{number:04}.png"

    def has(self, number: int) -> bool:
        return all(self._stamp(path) == self.fingerprint for path in self._files([number]))

    def refuse_to_replace(self, inputs: list[Path], frames: list[int], videos: list[Path]) -> None:
        read = {file_status(path): path for path in inputs}
        for target in [*self._files(frames), *videos]:
            if target.exists() and file_status(target) in read:
                raise UserError(f"The shot reads {target}, which it would replace. Change -o.")

    def put_aside_others(self, frames: list[int]) -> None:
        """All at once, so that an unfinished render leaves gaps and never a mixture."""
        self.put_aside(self._files(frames), self.fingerprint)

    def put_aside(self, targets: Iterable[Path], wanted: str) -> None:
        """Move those that are there without this stamp to a folder for each render."""
        moved = []
        for path in targets:
            if (stamp := self._stamp(path)) not in (None, wanted):
                home = self.path / EARLIER / (stamp[:8] if stamp else "other")
                place = home / path.relative_to(self.path)
                writable_folder(place.parent)
                with suppress(FileNotFoundError):  # Another machine was quicker.
                    path.rename(_free_name(place))
                    moved.append(str(home))
        if moved:
            places = " and ".join(dict.fromkeys(moved))
            console.print(f"Note: Moved {counted(len(moved), 'file')} of other renders to {places}")

    def claiming(self, number: int) -> AbstractContextManager[bool]:
        """Whether no other machine had started on this frame. A claim only saves work."""
        return claimed(beside(self.picture(number), f"{self.fingerprint}.claim"))

    def deliver(self, number: int, frame: Message, rate: Fraction) -> bool:
        """Take a frame from Blender's scratch folder. False if another machine was quicker."""
        was_lacking = not self.has(number)
        if passes := frame["passes"]:
            from ..footage.image_writing import write_passes

            saved, text = Path(passes["path"]), stamp_text(self.fingerprint)
            details = saved, passes["alpha"], rate, passes["numbers"], text
            writable_folder(self._passes(number).parent)
            self._write(self._passes(number), lambda target: write_passes(target, *details))
            saved.unlink()
        rendered = Path(frame["path"])
        self._write(self.picture(number), lambda target: self._copy(rendered, target))
        rendered.unlink()
        return was_lacking

    def finish(self, frames: list[int]) -> None:
        if lost := [number for number in frames if not self.has(number)]:
            raise UserError(
                f"Frames {frames_text(lost)} were removed from {self.path} during the render. "
                "Is a render with other settings writing there?"
            )
        sweep(self._files(frames))
        self._mention_others(set(frames))

    def _write(self, target: Path, write: Callable[[Path], None]) -> None:
        if (stamp := self._stamp(target)) is None:
            try:
                write(target)
            except UserError:
                # A machine that finished it first may have swept this one's part away.
                if self._stamp(target) != self.fingerprint:
                    raise
        elif stamp != self.fingerprint:
            raise UserError(
                f"{target} has just come from a render with other settings, files or Blender. "
                "Stop that one, or change -o."
            )

    def _copy(self, rendered: Path, target: Path) -> None:
        with writing(rendered):
            content = stamped_png(rendered.read_bytes(), self.fingerprint)
        with replacing(target) as partial:
            partial.write_bytes(content)

    def _mention_others(self, frames: set[int]) -> None:
        names = (re.fullmatch(r"([0-9]{4,7})\.png", path.name) for path in self.path.iterdir())
        there = sorted({int(name[1]) for name in names if name} - frames)
        others = [n for n in there if self._stamp(self.picture(n)) not in (None, self.fingerprint)]
        if others:
            console.print(f"Note: In {self.path}, {frames_text(others)} are of other renders.")

    def _files(self, frames: list[int]) -> list[Path]:
        passes = map(self._passes, frames if self.with_passes else ())
        return [*map(self.picture, frames), *passes]

    def _passes(self, number: int) -> Path:
        return self.path / "passes" / f"{number:04}.exr"

    def _stamp(self, path: Path) -> str | None:
        """None if there is no such file."""
        if (status := file_status(path)) is None:
            return None
        if path not in self._stamps or self._stamps[path][0] != status:
            try:
                self._stamps[path] = status, read_stamp(path)
            except FileNotFoundError:
                return None
        return self._stamps[path][1]


def _free_name(place: Path) -> Path:
    others = (place.with_stem(f"{place.stem} ({number})") for number in count(2))
    return next(name for name in chain([place], others) if not name.exists())
