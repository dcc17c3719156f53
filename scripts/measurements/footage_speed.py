"""Time the CPU back end and `stylize` beside their peers, and print the ratios.

    python3 scripts/start.py measurements/footage_speed [PART]... [--photo FILE]

The parts are kernels, scaling, sequence and start.

It needs `pip install ".[benchmark]"` and ImageMagick. Rivals take turns, so that other load on the
machine falls on both. Each figure is the best of its turns, after one that warms the caches.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
from PIL import Image

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects import all_effects
from rushing_place.effects.look import Look, Step
from rushing_place.effects.marks import MarkEffect
from scripts import ROOT

IN_BLENDER = False

HD, EIGHT_K = (1920, 1080), (7680, 4320)
FRAMES = 100
BAYER = Look.of(Step.of("dither", pattern="bayer"))


def best_times(turns: int, *rivals: Callable[[], object]) -> list[float]:
    times = [[_seconds(rival) for rival in rivals] for _ in range(turns + 1)]
    return np.min(times[1:], axis=0).tolist()


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(name: str, times: str, figure: float, target: str, is_met: bool) -> None:
    print(f"{name:38} {times:24} {figure:5.2f}  {target:14} {'met' if is_met else 'MISSED'}")


def mark_looks() -> dict[str, Look]:
    marks = [name for name, effect in all_effects().items() if issubclass(effect, MarkEffect)]
    return {"Bayer": BAYER} | {name: Look.of(Step.of(name)) for name in marks}


def kernel(look: Look, picture: Image.Image, size: tuple[int, int]) -> Callable[[], object]:
    return partial(Stylizer(look), {"image": np.array(picture.resize(size))})


def command(*words: object) -> Callable[[], object]:
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": ""}
    return partial(
        subprocess.run, list(map(str, words)), env=environment, check=True, capture_output=True
    )


def stylize(source: Path, output: Path, *options: object) -> Callable[[], object]:
    program = sys.executable, "-m", "rushing_place.cli"
    return command(*program, "stylize", source, "-o", output, *options)


def kernels(picture: Image.Image, folder: Path) -> None:
    peer = partial(import_module("dithering").dither, np.array(picture.resize(HD)), "bayer8x8")
    for name, look in mark_looks().items():
        ours, theirs = best_times(30, kernel(look, picture, HD), peer)
        most, times = 1 if look is BAYER else 4, f"{ours * 1e3:.1f} / {theirs * 1e3:.1f} ms"
        ratio = ours / theirs
        report(f"{name} / dithering's Bayer", times, ratio, f"at most {most}", ratio <= most)


def scaling(picture: Image.Image, folder: Path) -> None:
    for name, look in mark_looks().items():
        large, small = best_times(5, kernel(look, picture, EIGHT_K), kernel(look, picture, HD))
        ratio, times = large / small / 16, f"{large * 1e3:.0f} / {small * 1e3:.1f} ms"
        report(f"{name}, 8K / 1080p, a pixel", times, ratio, "at most 1.3", ratio <= 1.3)


def sequence(picture: Image.Image, folder: Path) -> None:
    frames = [folder / f"frames/{number:04}.png" for number in range(FRAMES)]
    frames[0].parent.mkdir()
    pixels = np.array(picture.resize(HD))
    for number, frame in enumerate(frames):
        Image.fromarray(np.roll(pixels, 7 * number, axis=1)).save(frame)
    (folder / "theirs").mkdir()
    mogrify = ["magick", "mogrify"] if shutil.which("magick") else ["mogrify"]
    theirs, ours = best_times(
        2,
        command(*mogrify, "-path", folder / "theirs", "-ordered-dither", "h8x8a", *frames),
        stylize(frames[0].parent, folder / "ours", "--look", "halftone"),
    )
    times, ratio = f"{theirs:.1f} / {ours:.1f} s", theirs / ours
    report(f"mogrify / stylize, {FRAMES} PNG frames", times, ratio, "at least 3", ratio >= 3)


def start(picture: Image.Image, folder: Path) -> None:
    picture.resize(HD).save(folder / "one.png")
    [seconds] = best_times(5, stylize(folder / "one.png", folder / "first.png"))
    report("Warm start, one frame, default look", "seconds", seconds, "under 1", seconds < 1)


def made_picture() -> Image.Image:
    """Detail at every scale and a little grain, so that it compresses like a photograph."""
    random = np.random.default_rng(1)
    total = np.zeros((*HD[::-1], 3))
    for cell in (512, 128, 32, 8, 2):
        coarse = random.integers(0, 256, (HD[1] // cell + 2, HD[0] // cell + 2, 3), np.uint8)
        total += (np.asarray(Image.fromarray(coarse).resize(HD)) - 127.5) * (cell / 512) ** 0.6
    return Image.fromarray(np.clip(total + 127.5, 0, 255).astype(np.uint8))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (kernels, scaling, sequence, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--photo", type=Path, help="in place of a picture made from noise")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts):
        parser.error(f"choose from: {', '.join(parts)}")
    shown = Image.open(arguments.photo).convert("RGB") if arguments.photo else made_picture()
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in arguments.parts or parts:
            parts[chosen](shown, Path(scratch))
