"""Write H.264 in MP4 that ordinary players open, with one-pixel marks still crisp."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from numpy.typing import NDArray

from ..errors import UserError
from .files import replacing

Picture = NDArray[np.uint8]
"""Rows from the top, of sRGB pixels with three channels, or four with straight alpha."""

# A fixed quantiser, because CRF spends least on busy areas, and marks are the busiest of all.
ENCODER_OPTIONS = {"qp": "14", "preset": "medium"}


class Video:
    def __init__(self, container: OutputContainer, rate: Fraction, pixel_aspect: Fraction) -> None:
        self._container = container
        self._stream = container.add_stream("libx264", rate, ENCODER_OPTIONS)
        # Players take only 4:2:0, which halves the resolution of colour but not of black and white.
        self._stream.pix_fmt = "yuv420p"
        codec = self._stream.codec_context
        codec.sample_aspect_ratio = pixel_aspect
        codec.colorspace = Colorspace.ITU709
        codec.color_range = ColorRange.MPEG
        codec.color_primaries = ColorPrimaries.BT709
        codec.color_trc = ColorTrc.IEC61966_2_1
        self._count = 0

    def add(self, picture: Picture) -> None:
        frame = av.VideoFrame.from_ndarray(_even_sized(_over_black(picture)), format="rgb24")
        if self._count == 0:
            self._stream.width, self._stream.height = frame.width, frame.height
        frame = frame.reformat(
            format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
        frame.pts = self._count
        self._count += 1
        self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))


@contextmanager
def writing_video(
    target: Path, rate: Fraction, pixel_aspect: Fraction = Fraction(1)
) -> Iterator[Video]:
    with replacing(target) as partial:
        try:
            # FFmpeg would read a relative name such as "take:1/a.mp4" as a protocol.
            name = str(partial.absolute())
            with av.open(name, "w", "mp4", container_options={"movflags": "+faststart"}) as file:
                video = Video(file, rate, pixel_aspect)
                yield video
                video.finish()
        except av.FFmpegError as error:
            raise UserError(f"Cannot encode {target}: {error.strerror}.") from None


def read_picture(png: Path) -> Picture:
    (frame,) = av.CodecContext.create("png", "r").decode(av.Packet(png.read_bytes()))
    return np.asarray(frame.to_ndarray(), np.uint8)


def _over_black(picture: Picture) -> Picture:
    if picture.shape[2] == 3:
        return picture
    return ((picture[..., :3].astype(np.uint16) * picture[..., 3:] + 127) // 255).astype(np.uint8)


def _even_sized(picture: Picture) -> Picture:
    """4:2:0 needs even sides. Repeating an edge keeps the marks, which scaling would smear."""
    height, width, _ = picture.shape
    return np.pad(picture, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
