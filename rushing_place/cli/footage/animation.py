"""Clips that not every FFmpeg can read: animated WebP and AVIF, and the pages of a TIFF."""

from collections.abc import Generator, Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path

from .frames import USUAL_RATE, BadFrame, Frame, Pixels
from .image_reading import read_image, tiff_pages
from .web_images import opened_picture, picture_pixels

# In milliseconds. Browsers show a frame that asks for the first or less for the second.
_TOO_SHORT, _INSTEAD = 10, 100


class Animation:
    time_base = Fraction(1, 1000)

    def __init__(self, path: Path) -> None:
        self.path = path
        with opened_picture(path) as picture:
            picture.load()
            self.count: int = getattr(picture, "n_frames", 1)
            self.rate = Fraction(1000, _length(picture.info["duration"]))

    def frames(self) -> Generator[Frame | BadFrame, None, None]:
        start = 0
        try:
            with opened_picture(self.path) as picture:
                for index in range(self.count):
                    picture.seek(index)
                    pixels = picture_pixels(picture, self.path)
                    length = _length(picture.info["duration"])
                    yield Frame({"image": pixels}, ticks=(start, length))
                    start += length
        except BadFrame as fault:  # Each frame builds on the one before, so the rest are lost.
            yield fault

    def pictures_at(self, indices: list[int]) -> Iterator[Pixels]:
        for index, frame in enumerate(islice(self.frames(), max(indices) + 1)):
            if index in indices and isinstance(frame, Frame):
                yield frame.inputs["image"]


class Pages:
    def __init__(self, path: Path, rate: Fraction | None) -> None:
        """Pages have no timing of their own."""
        self.path, self._pages = path, tiff_pages(path)
        self.count, self.rate = len(self._pages), rate or USUAL_RATE
        self.time_base = 1 / self.rate

    def frames(self) -> Generator[Frame | BadFrame, None, None]:
        yield from map(self._read, self._pages)

    def pictures_at(self, indices: list[int]) -> Iterator[Pixels]:
        frames = (self._read(self._pages[index]) for index in indices)
        return (frame.inputs["image"] for frame in frames if isinstance(frame, Frame))

    def _read(self, page: int) -> Frame | BadFrame:
        try:
            return read_image(self.path, (), {}, page)
        except BadFrame as fault:
            return BadFrame(f"Page {page + 1}: {fault}")


def _length(milliseconds: float) -> int:
    return round(milliseconds) if milliseconds > _TOO_SHORT else _INSTEAD
