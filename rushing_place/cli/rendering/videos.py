"""A render's frames, with the shot's sound, as videos for players, for editing and for the web."""

import hashlib
import wave
from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path

import click
import numpy as np

from ...errors import UserError
from ...files import sweep, writing
from ..footage.colour import on_paper
from ..footage.containers import open_container
from ..footage.frames import Pixels
from ..footage.gif import Gif, writing_gif
from ..footage.image_reading import read_image
from ..footage.video import FOR_PLAYERS, Encoding, Video, lossless_for, prores_for, writing_video
from ..progress import Bar, console, progress_bar
from .fingerprint import file_status
from .folder import OutputFolder
from .renderer import Renderer
from .stamps import read_stamp, stamp_text

_ENCODINGS: dict[str, Callable[[Pixels], Encoding]] = {
    "video": lambda _: FOR_PLAYERS,
    "master": lossless_for,
    "prores": prores_for,
}
_INEXACT = "A GIF's frame holds 256 colours. Flat areas are exact, and the rest take the nearest."


def write_videos(
    targets: dict[str, Path], renderer: Renderer, folder: OutputFolder, bar: Bar
) -> None:
    """`targets` are by the option that asks for each."""
    heard, frames = map(list, zip(*renderer.timeline, strict=True))
    is_heard = renderer.has_sound and set(targets) != {"gif"}
    sound = _cut(renderer.mix_sound(), heard, renderer.rate) if is_heard else None
    # It starts as the frames' stamp does, so that the video is put aside with its frames.
    stamp = folder.fingerprint + hashlib.sha256(repr(frames).encode()).hexdigest()[:8]
    folder.put_aside(targets.values(), stamp)
    pixels = lru_cache(maxsize=1)(partial(_pixels, folder, renderer))
    timing = renderer.rate, renderer.pixel_aspect
    for kind, target in targets.items():
        bar.start("Encoding", len(frames))
        before = file_status(target)
        opened: AbstractContextManager[Video | Gif]
        if kind == "gif":
            opened = writing_gif(target, *timing, stamp)
        else:
            encoding = _ENCODINGS[kind](pixels(frames[0]))
            comment = stamp_text(stamp)
            opened = writing_video(target, *timing, encoding=encoding, sound=sound, comment=comment)
        try:
            with opened as video:
                for number in frames:
                    picture = pixels(number)
                    video.add(_opaque(picture, renderer, number) if kind == "video" else picture)
                    bar.advance()
        except UserError:
            # A machine that finished it first may have swept this one's part away.
            if file_status(target) == before or read_stamp(target) != stamp:
                raise
        else:
            if isinstance(video, Gif) and not video.is_exact:
                console.print(f"Note: {_INEXACT}")
        sweep([target])
        click.echo(f"Wrote {target}")


def write_cut(target: Path, shots: list[tuple[OutputFolder, Renderer]]) -> None:
    """Finished renders of one size and rate, end to end and silent."""
    frames = [(*shot, number) for shot in shots for _, number in shot[1].timeline]
    parts = [(folder.fingerprint, renderer.timeline) for folder, renderer in shots]
    stamp = hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
    OutputFolder(target.parent, stamp, with_passes=False).put_aside([target], stamp)
    rate, aspect, comment = shots[0][1].rate, shots[0][1].pixel_aspect, stamp_text(stamp)
    with progress_bar("Cutting") as bar:
        bar.start("Cutting", len(frames))
        with writing_video(target, rate, aspect, encoding=FOR_PLAYERS, comment=comment) as video:
            for folder, renderer, number in frames:
                video.add(_opaque(_pixels(folder, renderer, number), renderer, number))
                bar.advance()
    click.echo(f"Wrote {target}")


def _pixels(folder: OutputFolder, renderer: Renderer, number: int) -> Pixels:
    path = folder.picture(number)
    pixels = read_image(renderer.show(path) if path.suffix == ".exr" else path, (), {}).inputs[
        "image"
    ]
    if not folder.has(number):
        raise UserError(f"{folder.picture(number)} was replaced while the video was being made.")
    return pixels


def _opaque(picture: Pixels, renderer: Renderer, number: int) -> Pixels:
    return on_paper(picture, renderer.paper(number)) if picture.shape[2] == 4 else picture


def _cut(whole: Path, frames: list[int], rate: Fraction) -> Path:
    """Each frame's own stretch of sound, so that a video that skips frames stays in step."""
    with open_container(whole) as file:
        stream = file.streams.audio[0]
        channels, each = stream.codec_context.channels, stream.codec_context.rate / rate
        samples = np.concatenate([part.to_ndarray()[0] for part in file.decode(stream)])
    samples, cut = samples.reshape(-1, channels), whole.with_suffix(".wav")
    with writing(cut), wave.open(str(cut), "wb") as target:
        target.setparams((channels, samples.itemsize, int(each * rate), 0, "NONE", ""))
        for index, number in enumerate(frames):
            length = round((index + 1) * each) - round(index * each)
            part = samples[round((number - frames[0]) * each) :][:length]
            target.writeframesraw(np.pad(part, [(0, length - len(part)), (0, 0)]).tobytes())
    return cut
