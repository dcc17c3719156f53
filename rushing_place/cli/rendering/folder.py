"""The output folder, which earlier renders and other machines may use too."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from fractions import Fraction
from pathlib import Path

from ...errors import UserError
from ...files import beside, claimed, replacing, sweep, writable_folder, writing
from ...messages import Message
from ...stamps import add_stamp, put_aside
from ..options import frames_text
from ..progress import console
from .contents import Contents
from .fingerprint import file_status
from .stamps import read_stamp, stamp_text, stamped_png


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _frames_named(frames: list[int]) -> str:
    return f"frame{'s' * (len(frames) != 1)} {frames_text(frames)}"


class OutputFolder:
    def __init__(
        self, path: Path, fingerprint: str, with_passes: bool, contents: Contents | None = None
    ) -> None:
        self.path, self.fingerprint, self.with_passes = path, fingerprint, with_passes
        self.contents = contents or Contents()
        self._unwritten: set[Path] = set()
        self._stamps: dict[Path, tuple[object, str]] = {}

    def picture(self, number: int) -> Path:
        return self.path / f"{number:04}{self.contents.suffix}"

    def output_folders(self) -> list[Path]:
        return sorted({path.parent for paths in self.contents.outputs.values() for path in paths})

    def has(self, number: int) -> bool:
        return all(self._stamp(path) == self.fingerprint for path in self._files([number]))

    def refuse_to_replace(self, inputs: list[Path], frames: list[int], videos: list[Path]) -> None:
        read = {file_status(path): path for path in inputs}
        named = Counter(os.path.abspath(path) for path in self._files(frames))  # noqa: PTH100
        if twice := [path for path, count in named.items() if count > 1]:
            raise UserError(
                f"A File Output node would write {twice[0]}, and so would the render or another "
                "node. Change its path, or add --no-file-outputs."
            )
        for target in [*self._files(frames), *videos]:
            if target.exists() and file_status(target) in read:
                raise UserError(f"The shot reads {target}, which it would replace. Change -o.")

    def put_aside_others(self, frames: list[int]) -> None:
        """All at once, so that an unfinished render leaves gaps and never a mixture."""
        for folder in self.output_folders():
            try:
                writable_folder(folder)
            except UserError as error:
                hint = "A File Output node writes there. --no-file-outputs would skip it."
                raise UserError(f"{error} {hint}") from None
        self.put_aside(self._files(frames), self.fingerprint)

    def put_aside(self, targets: Iterable[Path], wanted: str) -> None:
        """Move those that are there without this stamp to a folder for each render."""
        stamps = ((path, self._stamp(path)) for path in targets)
        others = [(path, stamp) for path, stamp in stamps if stamp is not None and stamp != wanted]
        moved = [str(home) for each in others if (home := put_aside(*each, self.path))]
        if moved:
            places = " and ".join(dict.fromkeys(moved))
            makers = "another render" if len(set(moved)) == 1 else "other renders"
            console.print(f"Note: Moved {counted(len(moved), 'file')} of {makers} to {places}")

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
        outputs = zip(frame.get("outputs", ()), self.contents.outputs.get(number, ()), strict=True)
        for source, target in outputs:
            if Path(source).exists():
                self._take(Path(source), target, self._copy_output)
            else:
                if not self._unwritten:
                    console.print(f"Note: Blender did not write {target}. Is its node muted?")
                self._unwritten.add(target)
        if layers := frame.get("layers"):
            writable_folder(self._layers(number).parent)
            self._take(Path(layers), self._layers(number), self._copy)
        self._take(Path(frame["path"]), self.picture(number), self._copy)
        return was_lacking

    def finish(self, frames: list[int]) -> None:
        if lost := [number for number in frames if not self.has(number)]:
            raise UserError(
                f"{_frames_named(lost).capitalize()} {'was' if len(lost) == 1 else 'were'} removed "
                f"from {self.path} during the render. "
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

    def _take(self, source: Path, target: Path, copy: Callable[[Path, Path], None]) -> None:
        self._write(target, lambda _: copy(source, target))
        source.unlink()

    def _copy_output(self, written: Path, target: Path) -> None:
        """Just as Blender wrote it, with its metadata, but for the stamp."""
        with writing(written):
            add_stamp(written, self.fingerprint)
        with replacing(target) as partial:
            shutil.copyfile(written, partial)

    def _copy(self, rendered: Path, target: Path) -> None:
        if target.suffix != ".png":
            from ..footage.image_writing import write_rendered

            write_rendered(target, rendered, self.fingerprint)
            return
        with writing(rendered):
            content = stamped_png(rendered.read_bytes(), self.fingerprint)
        with replacing(target) as partial:
            partial.write_bytes(content)

    def _mention_others(self, frames: set[int]) -> None:
        pattern = re.compile("([0-9]{4,7})" + re.escape(self.contents.suffix))
        names = (pattern.fullmatch(path.name) for path in self.path.iterdir())
        there = sorted({int(name[1]) for name in names if name} - frames)
        others = [n for n in there if self._stamp(self.picture(n)) not in (None, self.fingerprint)]
        if others:
            state = "is of another render" if len(others) == 1 else "are of other renders"
            console.print(f"Note: In {self.path}, {_frames_named(others)} {state}.")

    def _files(self, frames: list[int]) -> list[Path]:
        passes = map(self._passes, frames if self.with_passes else ())
        layers = map(self._layers, frames if self.contents.has_layers else ())
        own = (path for number in frames for path in self.contents.outputs.get(number, ()))
        written = (path for path in own if path not in self._unwritten)
        return [*map(self.picture, frames), *passes, *layers, *written]

    def _layers(self, number: int) -> Path:
        return self.path / "layers" / f"{number:04}.exr"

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
