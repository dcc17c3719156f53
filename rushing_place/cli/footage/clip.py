"""Reading video: its frames upright and in sRGB, each with its own time."""

import math
from collections.abc import Generator, Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import Colorspace, ColorTrc, Interpolation

from .frames import BadFrame, Frame, Pixels, check_size
from .image_reading import upright

_EXACT = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_FINEST_CLOCK = 1_000_000
_UNSPECIFIED = 2
_HDR_CURVES = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
# By the signs of a display matrix's first two rows, the EXIF orientation that it amounts to.
_ORIENTATIONS = {
    (-1, 0, 0, 1): 2,
    (-1, 0, 0, -1): 3,
    (1, 0, 0, -1): 4,
    (0, 1, 1, 0): 5,
    (0, 1, -1, 0): 6,
    (0, -1, -1, 0): 7,
    (0, -1, 1, 0): 8,
}


class Clip:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self.open() as file:
            stream = _picture_stream(file)
            if stream is None or stream.codec_context is None or not stream.width:
                raise BadFrame(f"Cannot read {path}: it has no picture that can be decoded.")
            check_size(path, stream.width, stream.height)
            if stream.codec_context.color_trc in _HDR_CURVES:
                raise BadFrame(f"{path} is HDR video. Export it as SDR (Rec. 709) first.")
            self.rate: Fraction = stream.guessed_rate or stream.average_rate or Fraction(24)
            self._tick: Fraction = stream.time_base
            both = math.lcm(self._tick.denominator, self.rate.numerator)
            self.time_base = Fraction(1, both) if both <= _FINEST_CLOCK else self._tick
            self.start = Fraction(file.start_time or 0, av.time_base)
            """In seconds. Picture and sound are both moved earlier by this."""
            self.count: int = stream.frames or round(
                (file.duration or 0) / av.time_base * self.rate
            )
            """Good enough for a progress bar."""

    def open(self) -> Any:
        try:
            # FFmpeg would read a relative name such as "take:1/a.mp4" as a protocol.
            return av.open(str(self.path.absolute()), metadata_errors="replace")
        except av.FFmpegError as error:
            cause = error.strerror if isinstance(error, OSError) else "it is damaged or not a video"
            raise BadFrame(f"Cannot read {self.path}: {cause}.") from None

    def frames(self) -> Generator[Frame | BadFrame, None, None]:
        usual_length = max(round(1 / (self.rate * self.time_base)), 1)
        start, length = -usual_length, usual_length
        with self.open() as file:
            stream = _picture_stream(file)
            aspect, first = float(stream.sample_aspect_ratio or 1), stream.start_time or 0
            delay = round((first * self._tick - self.start) / self.time_base)
            for found in self._decoded(file):
                if isinstance(found, BadFrame):
                    yield found
                    continue
                own = start if found.pts is None else self._ticks(found.pts - first) + delay
                start = own if own > start else start + length
                length = self._ticks(found.duration or 0) or usual_length
                orientation = _orientation(found)
                inputs = {
                    "image": upright(_pixels(found), orientation),
                    "pixel_aspect": 1 / aspect if orientation > 4 else aspect,
                }
                yield Frame(inputs, ticks=(start, length))

    def pictures_at(self, indices: list[int]) -> Iterator[Pixels]:
        """Only these frames, as stored. The others are decoded, and not converted."""
        with self.open() as file:
            for index, found in enumerate(islice(self._decoded(file), max(indices) + 1)):
                if index in indices and not isinstance(found, BadFrame):
                    yield _pixels(found)

    def _ticks(self, stored: int) -> int:
        """Matroska rounds to milliseconds, which would make an even rate uneven."""
        seconds = stored * self._tick
        even = round(seconds * self.rate) / self.rate
        return round((even if abs(even - seconds) < self._tick else seconds) / self.time_base)

    def _decoded(self, file: Any) -> Iterator[Any]:
        stream, reached = _picture_stream(file), self.start
        try:
            for packet in file.demux():
                if packet.pts is not None:
                    reached = max(reached, (packet.pts + (packet.duration or 0)) * packet.time_base)
                if packet.stream.index != stream.index:
                    continue
                try:
                    for frame in packet.decode():
                        check_size(self.path, frame.width, frame.height)
                        yield self._damage(frame.pts) if frame.is_corrupt else frame
                except av.FFmpegError:
                    yield self._damage(packet.pts)
        except av.FFmpegError as error:
            yield BadFrame(f"Cannot read all of {self.path}: {error.strerror}.")
            return
        held, promised = float(reached - self.start), (file.duration or 0) / av.time_base
        # Some containers count their length from zero, and some from their first frame.
        if promised - max(held, float(reached)) > max(3 / float(self.rate), 0.1):
            yield BadFrame(f"{self.path} is cut short, at {held:.2f} s of {promised:.2f} s.")

    def _damage(self, ticks: int | None) -> BadFrame:
        if ticks is None:
            return BadFrame(f"A frame of {self.path} is damaged.")
        seconds = ticks * self._tick - self.start
        number = round(seconds * self.rate) + 1
        return BadFrame(f"Frame {number} of {self.path}, at {float(seconds):.2f} s, is damaged.")


def _picture_stream(file: Any) -> Any:
    return file.streams.best("video")


def _pixels(frame: Any) -> Pixels:
    components = frame.format.components
    has_alpha = frame.format.has_palette or any(each.is_alpha for each in components)
    if components[0].bits > 8:
        layout = "rgba64le" if has_alpha else "rgb48le"
    else:
        layout = "rgba" if has_alpha else "rgb24"
    matrix = None
    if frame.colorspace == _UNSPECIFIED:  # Players go by the size.
        is_hd = frame.width >= 1280 or frame.height > 576
        matrix = Colorspace.ITU709 if is_hd else Colorspace.ITU601
    return frame.to_ndarray(format=layout, src_colorspace=matrix, interpolation=_EXACT)


def _orientation(frame: Any) -> int:
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 1
    a, b, _, c, d = np.sign(np.round(np.frombuffer(bytes(matrix), np.int32)[:5] / 65536))
    return _ORIENTATIONS.get((a, b, c, d), 1)
