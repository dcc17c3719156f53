"""One job from end to end: read, stylise and write, all at once."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import repeat, takewhile
from pathlib import Path
from typing import Any

from ...effects.look_paper import BLACK, Bytes
from ..progress import Bar, console
from .colour import on_paper
from .frames import USUAL_RATE, BadFrame, Frame, Pixels
from .image_writing import write_image
from .overlap import Lane, lane
from .plan import Job


@dataclass
class Pipeline:
    read_image: Callable[[Path], Frame]
    stylize: Callable[[Frame], Pixels]
    rate: Fraction | None
    """For a video made of images."""
    step: int | None = None
    """Frames for each drawing."""
    depth: str | None = None
    paper: Bytes = BLACK
    """What the pictures lie on, in a file with no alpha."""
    written: int = 0
    faults: int = 0

    def run(self, job: Job, bar: Bar) -> None:
        with ExitStack() as files:
            clip = None
            if job.from_video:
                from .opening import open_clip  # Images alone need not wait for FFmpeg to load.

                try:
                    clip = open_clip(job.sources[0], self.rate)
                except BadFrame as fault:
                    self._report(fault)
                    return
                tasks: Any = repeat(
                    partial(next, files.enter_context(closing(clip.frames())), None)
                )
            else:
                tasks = (partial(self._read, path) for path in job.sources)
            bar.start("Stylising", max(clip.count, 1) if clip else len(job.sources))
            video = _VideoWriter(job, clip, self.rate, files) if job.to_video else None
            # The threads end before the files that they use are closed.
            with lane(in_turn=job.from_video) as reading, lane(in_turn=job.to_video) as writing:
                frames = takewhile(lambda frame: frame is not None, reading.map(tasks))
                for _ in writing.map(self._stylized(job, frames, video, reading, writing)):
                    self.written += 1
                    bar.advance()

    def _stylized(
        self,
        job: Job,
        frames: Iterator[Frame | BadFrame],
        video: "_VideoWriter | None",
        *lanes: Lane,
    ) -> Iterator[Callable[[], None]]:
        """For each frame, the task that writes it."""
        drawn: tuple[int, Pixels] | None = None
        timeline: list[tuple[int, int]] = []
        for index, frame in enumerate(frames):
            try:
                if isinstance(frame, BadFrame):
                    raise frame
                if video:
                    if not video.size:
                        for note in job.timing_notes(is_stepped=bool(self.step or frame.rate)):
                            console.print(f"Note: {note}")
                    video.admit(index, frame)
            except BadFrame as fault:
                self._report(fault)
                continue
            held = [*frame.inputs.values(), *frame.ingredients.values()]
            for each in lanes:
                each.fit(sum(getattr(value, "nbytes", 0) for value in held))
            frame.inputs.setdefault("frame_number", job.frame_number(index))
            # The numbers in the names of photographs are no guide to their timing.
            if not (timeline or job.from_video) and (self.step or frame.rate):
                timeline = job.timeline(self.step or 1)
            start, length = timeline[index] if timeline else (index, 1)
            drawing = start // (self.step or 1)
            if drawn is None or drawn[0] != drawing:
                drawn = drawing, self.stylize(frame)
            if video:
                ticks = [frame.ticks] if frame.ticks else [(start + n, 1) for n in range(length)]
                yield partial(video.hold, drawn[1], self.paper, ticks)
            else:
                is_deep = self.depth == "16" if self.depth else frame.is_deep
                options = frame.pixel_aspect, is_deep, self.paper
                yield partial(write_image, job.target(index), drawn[1], *options)

    def _read(self, path: Path) -> Frame | BadFrame:
        try:
            return self.read_image(path)
        except BadFrame as fault:
            return fault

    def _report(self, fault: BadFrame) -> None:
        self.faults += 1
        console.print(f"Error: {fault}")


@dataclass
class _VideoWriter:
    """Opens the video at the first good frame, which gives its size, shape and rate."""

    job: Job
    clip: Any
    rate: Fraction | None
    files: ExitStack
    size: str = ""

    def hold(self, picture: Pixels, paper: Bytes, ticks: list[tuple[int, int]]) -> None:
        picture = on_paper(picture, paper)
        for each in ticks:
            self._video.add(picture, each)

    def admit(self, index: int, frame: Frame) -> None:
        size = "{1}x{0}".format(*frame.inputs["image"].shape)
        if not self.size:
            from .video import writing_video

            rate = self.clip.rate if self.clip else self.rate or frame.rate or USUAL_RATE
            aspect = Fraction(frame.pixel_aspect).limit_denominator(1000)
            writing = writing_video(self.job.targets[0], rate, aspect, self.clip)
            self.size, self._video = size, self.files.enter_context(writing)
        elif size != self.size:
            name = (
                f"Frame {index + 1} of {self.clip.path}" if self.clip else self.job.sources[index]
            )
            raise BadFrame(f"{name} is {size}, and the video is {self.size}.")
