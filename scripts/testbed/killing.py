"""Killing the command at random moments, as a farm or a power cut would."""

import random
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from rushing_place.cli.footage.image_reading import read_image

Start = Callable[[], "subprocess.Popen[str]"]


def contents(folder: Path) -> dict[str, bytes]:
    """Every file, hidden ones too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def kill_at_random(
    start: Start, folder: Path, kills: int, longest: float, seed: int, suffix: str = ".png"
) -> list[int]:
    """Each run dies up to `longest` seconds after it finishes a frame. Returns the frames left."""
    chance, counts = random.Random(seed), []
    for _ in range(kills):
        before = len(list(folder.glob(f"*{suffix}")))
        with start() as process:
            while process.poll() is None and len(list(folder.glob(f"*{suffix}"))) == before:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, longest))
            process.kill()
        frames = list(folder.glob(f"*{suffix}"))
        for frame in frames:
            read_image(frame, (), {})
        counts.append(len(frames))
    return counts
