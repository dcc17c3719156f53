"""Write a GIF that loops. Each frame has its own palette, which holds its colours exactly."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from ...files import replacing
from ...stamps import add_stamp
from .colour import as_bytes
from .frames import Pixels

_LOOP = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_CLEAR_AFTER = 2 << 2
# In hundredths of a second. Browsers slow down a frame that is any shorter.
_SHORTEST, _LONGEST = 2, 65_535
_FLAT = 1 / 200
"""A colour that covers this share of a frame, as ink and paper do, is never approximated."""


class Gif:
    def __init__(self, file: BinaryIO, rate: Fraction, pixel_aspect: Fraction) -> None:
        self._file, self._rate, self._pixel_aspect = file, rate, pixel_aspect
        self._held: Pixels | None = None
        self._count = self._written = 0
        self.is_exact = True
        """Until a frame has more colours than a palette holds."""

    def add(self, picture: Pixels) -> None:
        picture = self._with_square_pixels(as_bytes(picture))
        if self._held is None:
            self._file.write(b"GIF89a" + struct.pack("<HH3x", *picture.shape[1::-1]) + _LOOP)
            self._held = picture
        elif self._due >= _LONGEST // 2 or (
            self._due >= _SHORTEST and not np.array_equal(picture, self._held)
        ):
            self._write(self._held)
            self._held = picture
        self._count += 1

    def finish(self) -> None:
        if self._held is not None:
            self._write(self._held)
        self._file.write(b";")

    @property
    def _due(self) -> int:
        """Rounding the time so far, and not each frame's, keeps the whole at its own speed."""
        return round(self._count * 100 / self._rate) - self._written

    def _with_square_pixels(self, picture: Pixels) -> Pixels:
        """No browser reads a GIF's pixel aspect. Repeating pixels adds no colour."""
        for axis, stretch in ((1, self._pixel_aspect), (0, 1 / self._pixel_aspect)):
            if stretch > 1:
                count = picture.shape[axis]
                wanted = round(count * stretch)
                picture = picture.take(np.arange(wanted) * count // wanted, axis)
        return picture

    def _write(self, picture: Pixels) -> None:
        is_clear = (picture[..., 3:] < 128).any(axis=2)
        has_clear = bool(is_clear.any())
        codes = picture[..., :3].astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
        found, places, counts = np.unique(codes[~is_clear], return_inverse=True, return_counts=True)
        palette = (found[:, None] >> np.array([16, 8, 0], np.uint32)).astype(np.uint8)
        if len(palette) > 256 - has_clear:
            self.is_exact = False
            palette, nearest = _fewer(palette, counts, 256 - has_clear)
            places = nearest[places]
        indices = np.full(codes.shape, 255, np.uint8)
        indices[~is_clear] = places
        delay = min(max(self._due, _SHORTEST), _LONGEST)
        self._written += delay
        self._file.write(
            struct.pack("<3sBHBx", b"\x21\xf9\x04", _CLEAR_AFTER | has_clear, delay, 255)
        )
        image = Image.fromarray(indices)
        image.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
        self._file.writelines(GifImagePlugin.getdata(image, include_color_table=True))


def _fewer(colours: Pixels, counts: Pixels, room: int) -> tuple[Pixels, Pixels]:
    """A palette, and the place in it of the nearest to each colour."""
    commonest = np.argsort(-counts, kind="stable")[: room // 2]
    flat = colours[commonest[counts[commonest] >= counts.sum() * _FLAT]]
    weighed = colours.repeat(np.sqrt(counts).astype(int), axis=0)
    cut = Image.fromarray(weighed[None]).quantize(room - len(flat), Image.Quantize.MEDIANCUT)
    others = np.array(cut.getpalette(), np.uint8).reshape(-1, 3)[: room - len(flat)]
    palette = np.vstack([flat, others]).astype(np.float32)
    lengths = (palette**2).sum(axis=1)
    parts = np.array_split(colours.astype(np.float32), len(colours) // 20_000 + 1)
    nearest = [(lengths - 2 * part @ palette.T).argmin(axis=1) for part in parts]
    return palette.astype(np.uint8), np.concatenate(nearest)


@contextmanager
def writing_gif(
    target: Path, rate: Fraction, pixel_aspect: Fraction, fingerprint: str
) -> Iterator[Gif]:
    with replacing(target) as partial:
        with partial.open("wb") as file:
            gif = Gif(file, rate, pixel_aspect)
            yield gif
            gif.finish()
        add_stamp(partial, fingerprint)
