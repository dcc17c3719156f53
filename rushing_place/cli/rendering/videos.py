"""A render's frames, with the shot's sound, as a video for players and a lossless master."""

import hashlib
import wave
from fractions import Fraction
from pathlib import Path

import click
import numpy as np

from ...errors import UserError
from ...files import sweep, writing
from ..footage.containers import open_container
from ..footage.frames import Pixels
from ..footage.image_reading import read_image
from ..footage.video import FOR_PLAYERS, LOSSLESS, LOSSLESS_WITH_ALPHA, writing_video
from ..progress import Bar, progress_bar
from .fingerprint import file_status
from .folder import OutputFolder
from .renderer import Renderer
from .stamps import read_stamp, stamp_text


def write_videos(targets: list[Path], renderer: Renderer, folder: OutputFolder, bar: Bar) -> None:
    heard, frames = map(list, zip(*renderer.timeline, strict=True))
    sound = _cut(renderer.mix_sound(), heard, renderer.rate) if renderer.has_sound else None
    # It starts as the frames' stamp does, so that the video is put aside with its frames.
    stamp = folder.fingerprint + hashlib.sha256(repr(frames).encode()).hexdigest()[:8]
    folder.put_aside(targets, stamp)
    master = LOSSLESS_WITH_ALPHA if _pixels(folder, frames[0]).shape[2] == 4 else LOSSLESS
    for target in targets:
        bar.start("Encoding", len(frames))
        before = file_status(target)
        try:
            with writing_video(
                target,
                renderer.rate,
                renderer.pixel_aspect,
                encoding=master if target.suffix == ".mov" else FOR_PLAYERS,
                sound=sound,
                comment=stamp_text(stamp),
            ) as video:
                for number in frames:
                    video.add(_pixels(folder, number))
                    bar.advance()
        except UserError:
            # A machine that finished it first may have swept this one's part away.
            if file_status(target) == before or read_stamp(target) != stamp:
                raise
        sweep([target])
        click.echo(f"Wrote {target}")


def write_cut(target: Path, shots: list[tuple[OutputFolder, Renderer]]) -> None:
    """Finished renders of one size and rate, end to end and silent."""
    frames = [(folder, number) for folder, renderer in shots for _, number in renderer.timeline]
    parts = [(folder.fingerprint, renderer.timeline) for folder, renderer in shots]
    stamp = hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
    OutputFolder(target.parent, stamp, with_passes=False).put_aside([target], stamp)
    rate, aspect, comment = shots[0][1].rate, shots[0][1].pixel_aspect, stamp_text(stamp)
    with progress_bar("Cutting") as bar:
        bar.start("Cutting", len(frames))
        with writing_video(target, rate, aspect, encoding=FOR_PLAYERS, comment=comment) as video:
            for folder, number in frames:
                video.add(_pixels(folder, number))
                bar.advance()
    click.echo(f"Wrote {target}")


def _pixels(folder: OutputFolder, number: int) -> Pixels:
    pixels = read_image(folder.picture(number), (), {}).inputs["image"]
    if not folder.has(number):
        raise UserError(f"{folder.picture(number)} was replaced while the video was being made.")
    return pixels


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
