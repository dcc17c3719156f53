"""Reading video: its frames upright and in sRGB, each with its own time."""

import math
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.video.codeccontext import VideoCodecContext

from . import colour
from .containers import open_container
from .deinterlacing import Decoded, deinterlaced
from .frames import USUAL_RATE, BadFrame, Frame, Pixels, check_size
from .image_reading import upright
from .video_colour import frame_pixels
from .web_images import opened_picture, plays_to_the_end

_FINEST_CLOCK = 1_000_000
# FFmpeg's own decoders for these pass over the alpha that WebM keeps beside each frame.
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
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
            codec = stream and stream.codec_context
            if codec is None or not codec.width:
                raise BadFrame(f"Cannot read {path}: it has no picture that can be decoded.")
            check_size(path, codec.width, codec.height)
            # PyAV 19 has a class of its own for ratios.
            self.rate = Fraction(stream.guessed_rate or stream.average_rate or USUAL_RATE)
            self._tick = Fraction(stream.time_base)
            both = math.lcm(self._tick.denominator, self.rate.numerator)
            self.time_base = Fraction(1, both) if both <= _FINEST_CLOCK else self._tick
            self.start = Fraction(file.start_time or 0, av.time_base)
            """In seconds. Picture and sound are both moved earlier by this."""
            self.count: int = stream.frames or round(
                (file.duration or 0) / av.time_base * self.rate
            )
            """Good enough for a progress bar, and for spreading samples."""
            self._profile = None
            if file.format.name == "apng":  # FFmpeg gives neither its length nor its profile.
                with opened_picture(path) as picture:
                    self.count = getattr(picture, "n_frames", 1)
                    self._profile = picture.info.get("icc_profile")
            elif not self.count:  # A live recording has no length in its header.
                with suppress(av.FFmpegError):
                    for packet in file.demux(stream):
                        self.count += bool(packet.size)

    def open(self) -> InputContainer:
        try:
            return open_container(self.path)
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
            for found in deinterlaced(self._decoded(file)):
                if isinstance(found, BadFrame):
                    yield found
                    continue
                own = start if found.pts is None else self._ticks(found.pts - first) + delay
                start = own if own > start else start + length
                length = self._ticks(found.duration or 0) or usual_length
                orientation = _orientation(found)
                inputs = {
                    "image": upright(self._pixels(found), orientation),
                    "pixel_aspect": 1 / aspect if orientation > 4 else aspect,
                }
                is_deep = found.format.components[0].bits > 8
                yield Frame(inputs, ticks=(start, length), is_deep=is_deep)

    def pictures_at(self, indices: list[int]) -> Iterator[Pixels]:
        """Only these frames, as stored. The others are decoded, and not converted."""
        with self.open() as file:
            for index, found in enumerate(islice(self._decoded(file), max(indices) + 1)):
                if index in indices and not isinstance(found, BadFrame):
                    yield self._pixels(found)

    def _pixels(self, frame: av.VideoFrame) -> Pixels:
        pixels = frame_pixels(frame)
        if self._profile:
            shown = colour.from_profile(pixels[..., :3], self._profile, self.path)
            return np.dstack([colour.as_floats(shown), colour.as_floats(pixels[..., 3:])])
        return pixels

    def _ticks(self, stored: int) -> int:
        """Matroska rounds to milliseconds, which would make an even rate uneven."""
        seconds = stored * self._tick
        even = round(seconds * self.rate) / self.rate
        return round((even if abs(even - seconds) < self._tick else seconds) / self.time_base)

    def _decoded(self, file: InputContainer) -> Iterator[Decoded]:
        stream, reached = _picture_stream(file), self.start
        decoder = _decoder(stream)
        # AVI has only the times of decoding, so frames take those in the order that they show.
        is_untimed, times = file.format.name == "avi" and decoder.has_b_frames, deque[int]()
        try:
            for packet in file.demux():
                if packet.pts is not None:
                    reached = max(reached, (packet.pts + (packet.duration or 0)) * packet.time_base)
                if packet.stream is not stream:
                    continue
                if is_untimed and packet.size and packet.dts is not None:
                    times.append(packet.dts)
                try:
                    for frame in decoder.decode(packet):
                        frame.pts = times.popleft() if times else frame.pts
                        check_size(self.path, frame.width, frame.height)
                        yield self._damage(frame.pts) if frame.is_corrupt else frame
                except av.FFmpegError:
                    yield self._damage(times.pop() if times else packet.pts)
        except av.FFmpegError as error:
            yield BadFrame(f"Cannot read all of {self.path}: {error.strerror}.")
            return
        if file.format.name in ("gif", "apng") and not plays_to_the_end(self.path):
            yield BadFrame(f"{self.path} is cut short.")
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


def _picture_stream(file: InputContainer) -> Any:  # noqa: ANN401
    """A VideoStream or None. PyAV's stubs promise only a Stream."""
    return file.streams.best("video")


def _decoder(stream: av.VideoStream) -> VideoCodecContext:
    own = stream.codec_context
    has_alpha = any(
        tag.lower() == "alpha_mode" and on == "1" for tag, on in stream.metadata.items()
    )
    if not (has_alpha and own.name in _ALPHA_DECODERS):
        return own
    decoder = av.CodecContext.create(_ALPHA_DECODERS[own.name], "r")
    assert isinstance(decoder, VideoCodecContext)
    for tag in ("colorspace", "color_range", "color_primaries", "color_trc"):
        setattr(decoder, tag, getattr(own, tag))
    return decoder


def _orientation(frame: av.VideoFrame) -> int:
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 1
    a, b, _, c, d = np.sign(np.round(np.frombuffer(bytes(matrix), np.int32)[:5] / 65536))
    return _ORIENTATIONS.get((a, b, c, d), 1)
