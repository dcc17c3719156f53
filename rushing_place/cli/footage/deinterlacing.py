"""Making a whole picture of each interlaced frame."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

import av

from .filtering import Filter
from .frames import BadFrame

Decoded = av.VideoFrame | BadFrame


def deinterlaced(frames: Iterable[Decoded]) -> Iterator[Decoded]:
    """Each frame keeps its place and its time. Those not marked as interlaced are unchanged."""
    for _, run in groupby(frames, _layout):
        for frame in run:
            if isinstance(frame, BadFrame) or not frame.interlaced_frame:
                yield frame
            else:
                yield from _filtered(frame, (f for f in run if isinstance(f, av.VideoFrame)))


def _layout(frame: Decoded) -> tuple[int, int, str] | None:
    """A filter takes one size and format, and must not look across a damaged frame."""
    return None if isinstance(frame, BadFrame) else (frame.width, frame.height, frame.format.name)


def _filtered(first: av.VideoFrame, rest: Iterable[av.VideoFrame]) -> Iterator[av.VideoFrame]:
    bwdif = Filter(first, "bwdif", "mode=send_frame:deint=interlaced")
    # It counts time in fields, and answers one frame late.
    times: deque[tuple[int | None, int]] = deque()
    for frame in chain([first], rest, [None]):
        if frame is not None:
            times.append((frame.pts, frame.duration))
        for whole in bwdif.push(frame):
            whole.pts, whole.duration = times.popleft()
            yield whole
