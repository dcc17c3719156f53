"""Tagging a video that Blender wrote as the command tags its own: BT.709, with the sRGB curve.

Blender gives sRGB pictures the curve of BT.709, or none, and players that heed it shift the tones.
"""

import mmap
import re
import struct
from pathlib import Path

from ...truncation import boxes_in

_BT709, _SRGB, _NO_MATRIX = 1, 13, 0
_TO_PICTURE = (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd")
_PICTURES = {b"avc1", b"png ", b"ap4h"}
_BEFORE_ENTRIES, _BEFORE_EXTENSIONS = 16, 86


def tag_as_srgb(path: Path) -> None:
    """For an MP4 or QuickTime file whose index comes last, as Blender's does."""
    with path.open("r+b") as file:
        with mmap.mmap(file.fileno(), 0) as whole:
            start = next(at for kind, at, _ in boxes_in(whole, 0, len(whole)) if kind == b"moov")
            index = bytearray(whole[start:])
            if _tag_index(index) == b"ap4h":
                # Each frame of ProRes has a header of its own, of one of these lengths.
                for at in [found.start() for found in re.finditer(b"icpf\0[\x14\x54\x94]", whole)]:
                    whole[at + 18 : at + 21] = bytes([_BT709, _SRGB, _BT709])
        file.seek(start)
        file.write(index)


def _tag_index(index: bytearray) -> bytes:
    """Returns the kind of picture."""
    chain = _find_picture(index, 0, len(index), _TO_PICTURE)
    start, end = chain[-1], chain[-1] + int.from_bytes(index[chain[-1] : chain[-1] + 4])
    kind = bytes(index[start + 4 : start + 8])
    inner = {name: (at, to) for name, at, to in boxes_in(index, start + _BEFORE_EXTENSIONS, end)}
    if b"avcC" in inner:
        at, to = inner[b"avcC"]
        index[at:to] = _with_srgb_curve(bytes(index[at:to]))
    tags = struct.pack(">3H", _BT709, _SRGB, _NO_MATRIX if kind == b"png " else _BT709)
    if b"colr" in inner:
        index[inner[b"colr"][0] + 12 : inner[b"colr"][0] + 18] = tags
        return kind
    box = (18).to_bytes(4) + b"colrnclc" + tags
    index[start + _BEFORE_EXTENSIONS : start + _BEFORE_EXTENSIONS] = box
    for at in chain:
        index[at : at + 4] = (int.from_bytes(index[at : at + 4]) + len(box)).to_bytes(4)
    return kind


def _find_picture(index: bytearray, start: int, end: int, route: tuple[bytes, ...]) -> list[int]:
    """Where the description of the picture's track begins, after each box that holds it."""
    for kind, at, to in boxes_in(index, start, end):
        if not route and kind in _PICTURES:
            return [at]
        inside = at + (_BEFORE_ENTRIES if kind == b"stsd" else 8)
        if route[:1] == (kind,) and (found := _find_picture(index, inside, to, route[1:])):
            return [at, *found]
    return []


def _with_srgb_curve(header: bytes) -> bytes:
    """H.264 has its own three tags, in a row of bits: primaries, curve and matrix.

    Before them come five bits that say "no kind of video in particular, video range, and tags".
    """
    bits = f"{int.from_bytes(header):0{8 * len(header)}b}"
    old, new = (f"10101{_BT709:08b}{curve:08b}{_BT709:08b}" for curve in (_BT709, _SRGB))
    return int(bits.replace(old, new, 1), 2).to_bytes(len(header))
