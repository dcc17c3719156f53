"""Passing a clip's frames through one of FFmpeg's filters."""

from collections.abc import Iterator
from contextlib import suppress

import av
from av.filter import Graph


class Filter:
    """For frames of the same size and format as the first."""

    def __init__(self, first: av.VideoFrame, name: str, options: str) -> None:
        self._graph = graph = Graph()
        source = graph.add(
            "buffer",
            video_size=f"{first.width}x{first.height}",
            pix_fmt=first.format.name,
            time_base="1/1",
            colorspace=str(first.colorspace),
            range=str(first.color_range),
        )
        graph.link_nodes(source, graph.add(name, options), graph.add("buffersink")).configure()

    def push(self, frame: av.VideoFrame | None) -> Iterator[av.VideoFrame]:
        """The frames that are ready after this one. None marks the end."""
        self._graph.vpush(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                yield self._graph.vpull()
