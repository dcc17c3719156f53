"""Write H.264 that ordinary players open, with one-pixel marks still crisp."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from ...errors import UserError
from ..files import replacing
from .clip import Clip
from .colour import as_bytes
from .frames import Pixels
from .image_writing import over_black
from .plan import CONTAINERS
from .sound import Sound

# A fixed quantiser, because CRF spends least on busy areas, and marks are the busiest of all.
ENCODER_OPTIONS = {"qp": "14", "preset": "medium"}


class Video:
    def __init__(
        self, container: OutputContainer, rate: Fraction, pixel_aspect: Fraction, clip: Clip | None
    ) -> None:
        self._container = container
        self._stream = container.add_stream("libx264", rate, ENCODER_OPTIONS)
        # Players take only 4:2:0, which halves the resolution of colour but not of black and white.
        self._stream.pix_fmt = "yuv420p"
        codec = self._stream.codec_context
        codec.time_base = self._time_base = clip.time_base if clip else 1 / rate
        codec.sample_aspect_ratio = pixel_aspect
        codec.colorspace = Colorspace.ITU709
        codec.color_range = ColorRange.MPEG
        codec.color_primaries = ColorPrimaries.BT709
        codec.color_trc = ColorTrc.IEC61966_2_1
        # B-frames leave grey ghosts among one-pixel marks that move. And with frames out of order,
        # MP4 gives a clip of uneven timing the wrong length.
        codec.max_b_frames = 0
        self._count = 0
        self._lengths: dict[int | None, int] = {}
        self.sound: Sound | None = None

    def add(self, picture: Pixels, ticks: tuple[int, int] | None = None) -> None:
        """`ticks` are the frame's start and length in the clip, if the video has one."""
        even = _even_sized(over_black(as_bytes(picture)))
        frame = av.VideoFrame.from_ndarray(even, format="rgb24")
        if self._count == 0:
            self._stream.width, self._stream.height = frame.width, frame.height
        frame = frame.reformat(
            format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
        start, length = ticks or (self._count, 1)
        frame.pts, frame.time_base, self._lengths[start] = start, self._time_base, length
        self._count += 1
        self._encode(frame)
        if self.sound:
            self.sound.write_until(start * self._time_base)

    def finish(self) -> None:
        self._encode(None)
        if self.sound:
            self.sound.finish()

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            packet.duration = self._lengths.pop(packet.pts)
            self._container.mux(packet)


@contextmanager
def writing_video(
    target: Path, rate: Fraction, pixel_aspect: Fraction = Fraction(1), clip: Clip | None = None
) -> Iterator[Video]:
    """A video made from a clip takes that clip's timing and sound."""
    container = CONTAINERS[target.suffix.lower()]
    options = {} if container == "matroska" else {"movflags": "+faststart"}
    with replacing(target) as partial:
        try:
            with ExitStack() as stack:
                # FFmpeg would read a relative name such as "take:1/a.mp4" as a protocol.
                name = str(partial.absolute())
                file = stack.enter_context(av.open(name, "w", container, container_options=options))
                video = Video(file, rate, pixel_aspect, clip)
                if clip:
                    video.sound = Sound(clip, stack.enter_context(clip.open()), file)
                yield video
                video.finish()
        except av.FFmpegError as error:
            raise UserError(f"Cannot encode {target}: {error.strerror}.") from None


def _even_sized(picture: Pixels) -> Pixels:
    """4:2:0 needs even sides. Repeating an edge keeps the marks, which scaling would smear."""
    height, width, _ = picture.shape
    return np.pad(picture, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
