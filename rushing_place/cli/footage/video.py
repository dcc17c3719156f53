"""Write H.264 that players open, with one-pixel marks still crisp, or a master for editing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from ...effects.colour import LUMINANCE
from ...errors import UserError
from ...files import replacing
from .clip import Clip
from .colour import as_bytes, as_floats, as_words
from .containers import open_container
from .frames import Pixels
from .opening import AnyClip
from .plan import CONTAINERS
from .sound import Sound


class Encoding(NamedTuple):
    codec: str
    pixels: str
    options: dict[str, str]

    @property
    def is_rgb(self) -> bool:
        return not self.pixels.startswith("yuv")


# Chosen with scripts/measurements/video.py. Players take only 4:2:0. The quantiser is fixed,
# because CRF spends least on busy areas, and marks are the busiest of all. B-frames leave grey
# ghosts among marks that move, and with them MP4 gives a clip of uneven timing the wrong length.
FOR_PLAYERS = Encoding("libx264", "yuv420p", {"qp": "14", "preset": "medium", "bf": "0"})
LOSSLESS = Encoding("png", "rgb24", {})
LOSSLESS_WITH_ALPHA = Encoding("png", "rgba", {})
_NO_MATRIX = 0


def lossless_for(picture: Pixels) -> Encoding:
    has_alpha = picture.shape[2] == 4
    if picture.dtype == np.uint8:
        return LOSSLESS_WITH_ALPHA if has_alpha else LOSSLESS
    return LOSSLESS._replace(pixels="rgba64be" if has_alpha else "rgb48be")


def prores_for(picture: Pixels) -> Encoding:
    """With the finest fixed quantiser, which FFmpeg counts in 118ths, so that marks stay crisp."""
    options = {"profile": "4444", "vendor": "apl0", "flags": "+qscale", "global_quality": "118"}
    return Encoding(
        "prores_ks", "yuva444p10le" if picture.shape[2] == 4 else "yuv444p10le", options
    )


class Video:
    def __init__(
        self,
        container: OutputContainer,
        rate: Fraction,
        pixel_aspect: Fraction,
        clip: AnyClip | None,
        encoding: Encoding,
    ) -> None:
        self._container, self._encoding = container, encoding
        stream: Any = container.add_stream(encoding.codec, rate, dict(encoding.options))
        self._stream = stream
        codec = self._stream.codec_context
        codec.pix_fmt = encoding.pixels
        codec.time_base = self._time_base = clip.time_base if clip else 1 / rate
        codec.sample_aspect_ratio = pixel_aspect
        codec.colorspace = _NO_MATRIX if encoding.is_rgb else Colorspace.ITU709
        codec.color_range = ColorRange.JPEG if encoding.is_rgb else ColorRange.MPEG
        codec.color_primaries = ColorPrimaries.BT709
        codec.color_trc = ColorTrc.IEC61966_2_1
        self._count = 0
        self._lengths: dict[int | None, int] = {}
        self.sound: Sound | None = None

    def add(self, picture: Pixels, ticks: tuple[int, int] | None = None) -> None:
        """`ticks` are the frame's start and length in the clip, if the video has one.

        A picture with alpha is for an encoding that keeps it. For others, see `on_paper`.
        """
        frame = self._converted(picture)
        if self._count == 0:
            codec = self._stream.codec_context
            codec.width, codec.height = frame.width, frame.height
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

    def _converted(self, picture: Pixels) -> av.VideoFrame:
        pixels = self._encoding.pixels
        if pixels.endswith("p10le"):
            return _in_ten_bits(_even_sized(picture), pixels)
        if pixels.endswith("be"):
            return av.VideoFrame.from_ndarray(np.ascontiguousarray(as_words(picture)), pixels)
        picture = as_bytes(picture)
        if pixels == "rgba":
            return av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), format="rgba")
        picture = _even_sized(picture) if pixels == "yuv420p" else np.ascontiguousarray(picture)
        frame = av.VideoFrame.from_ndarray(picture, format="rgb24")
        if self._encoding.is_rgb:
            return frame.reformat(format=pixels)
        return frame.reformat(
            format=pixels, dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(frame):
            packet.duration = self._lengths.pop(packet.pts)
            self._container.mux(packet)


@contextmanager
def writing_video(
    target: Path,
    rate: Fraction,
    pixel_aspect: Fraction = Fraction(1),
    clip: AnyClip | None = None,
    *,
    encoding: Encoding = FOR_PLAYERS,
    sound: Path | None = None,
    comment: str = "",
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
                file.metadata["comment"] = comment
                video = Video(file, rate, pixel_aspect, clip, encoding)
                if isinstance(clip, Clip):
                    source = stack.enter_context(clip.open())
                    video.sound = Sound(clip.path, clip.start, source, file)
                elif sound:
                    source = stack.enter_context(open_container(sound))
                    video.sound = Sound(target, Fraction(0), source, file)
                yield video
                video.finish()
        except av.FFmpegError as error:
            verb = "write" if isinstance(error, OSError) else "encode"
            raise UserError(f"Cannot {verb} {target}: {error.strerror}.") from None


def _in_ten_bits(picture: Pixels, pixels: str) -> av.VideoFrame:
    """BT.709 in video range. FFmpeg's own conversion from 16 bits puts white a little too high."""
    colour = as_floats(picture[..., :3])
    luma = colour @ np.array(LUMINANCE, np.float32)
    blue, red = ((colour[..., at] - luma) / (1 - LUMINANCE[at]) * 448 + 512 for at in (2, 0))
    planes = [luma * 876 + 64, blue, red, *(as_floats(picture[..., 3:]) * 1023).transpose(2, 0, 1)]
    frame = av.VideoFrame(picture.shape[1], picture.shape[0], pixels)
    for plane, values in zip(frame.planes, planes, strict=True):
        padding = [(0, 0), (0, plane.line_size // 2 - frame.width)]
        plane.update(np.pad(np.rint(values).astype("<u2"), padding, mode="edge").tobytes())
    frame.colorspace, frame.color_range = Colorspace.ITU709, ColorRange.MPEG
    frame.color_primaries, frame.color_trc = ColorPrimaries.BT709, ColorTrc.IEC61966_2_1
    return frame


def _even_sized(picture: Pixels) -> Pixels:
    """For 4:2:0 and for editors. Repeating an edge keeps the marks, which scaling would smear."""
    height, width, _ = picture.shape
    return np.pad(picture, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
