"""Carrying the sound of a clip, or of a shot, over to the video made from it."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, cast

import av
from av.container import InputContainer, OutputContainer
from av.stream import Stream

from ...errors import UserError

# What players take in MP4. QuickTime and Matroska take uncompressed sound too.
_COPIED = {"aac", "mp3", "ac3", "eac3", "alac"}
_UNCOMPRESSED = {"pcm_s16le", "pcm_s16be", "pcm_s24le", "pcm_s24be", "pcm_f32le"}
_AAC_BITS_PER_CHANNEL = 128_000


class Sound:
    """Every track, copied where the container allows, and otherwise encoded as AAC."""

    def __init__(
        self, name: Path, start: Fraction, source: InputContainer, target: OutputContainer
    ) -> None:
        """The sound is moved earlier by `start` seconds."""
        self._name, self._start, self._source, self._target = name, start, source, target
        self._tracks: dict[Stream, Any] = {}
        self._encoded: list[Stream] = []
        copied = _COPIED if target.format.name == "mp4" else _COPIED | _UNCOMPRESSED
        for stream in source.streams.audio:
            codec = stream.codec_context
            if codec is None:  # Such as the spatial twin of a phone's stereo track.
                continue
            if codec.codec.canonical_name in copied:
                track = target.add_stream_from_template(stream)
            else:
                rate = codec.rate if codec.rate in (44_100, 48_000) else 48_000
                track = target.add_stream("aac", rate, layout=f"{codec.channels}c")
                track.codec_context.bit_rate = _AAC_BITS_PER_CHANNEL * codec.channels
                self._encoded.append(stream)
            track.metadata.update(stream.metadata)
            self._tracks[stream] = track
        self._packets = self._read()

    def write_until(self, seconds: Fraction) -> None:
        """Keep up with the picture, so that the container need not hold either back."""
        for packet in self._packets:
            is_ahead = packet.dts is not None and packet.dts * packet.time_base > seconds
            self._target.mux(packet)
            if is_ahead:
                return

    def finish(self) -> None:
        for packet in self._packets:
            self._target.mux(packet)
        for stream in self._encoded:
            self._target.mux(self._tracks[stream].encode(None))

    def _read(self) -> Iterator[av.Packet]:
        try:
            for packet in self._source.demux():
                stream = packet.stream
                if stream in self._encoded:
                    for frame in cast(list[av.AudioFrame], packet.decode()):
                        frame.pts = self._moved(frame.pts, packet)
                        yield from self._tracks[stream].encode(frame)
                elif stream in self._tracks and packet.dts is not None:
                    packet.pts = self._moved(packet.pts, packet)
                    packet.dts = self._moved(packet.dts, packet)
                    packet.stream = self._tracks[stream]
                    yield packet
        except av.FFmpegError as error:
            cause = error.strerror
            raise UserError(f"Cannot carry over the sound of {self._name}: {cause}.") from None

    def _moved(self, ticks: int | None, packet: av.Packet) -> int | None:
        return None if ticks is None else ticks - round(self._start / packet.time_base)
