"""How well a shot's subject reads in each look, and how steady `anime` is against noise.

    python3 scripts/start.py measurements/drawing SHOT.blend FRAME SUBJECT [--engine eevee]

The frame is rendered once at 720p and 16 samples, and each look is fitted to its saved passes.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from rushing_place.cli.footage.image_reading import read_image
from scripts import ROOT
from scripts.launching import run_in_blender
from scripts.testbed.line_quality import contour
from scripts.testbed.slide import Array

IN_BLENDER = False

LOOKS = ["pen-and-ink", "manga", "woodcut", "lines", "rushing-place"]
LOOKS += ["cross-hatch", "stipple", "engraving"]


def command(*arguments: object) -> None:
    words = [sys.executable, "-m", "rushing_place.cli", *map(str, arguments)]
    subprocess.run(words, cwd=ROOT, check=True, capture_output=True)


def saved_passes(shot: Path, given: argparse.Namespace, folder: Path) -> Path:
    settings = "--size", "1280x720", "--samples", 16, "--engine", given.engine, "--look", "lines"
    subject = "--subject", given.subject, "--frames", given.frame
    command("render", shot, *settings, *subject, "--save-passes", "-o", folder)
    return next(folder.glob("passes/*.exr"))


def stylised(passes: Path, look: str, *options: str) -> Array:
    command(
        "stylize",
        passes,
        "--look",
        look,
        *options,
        "-o",
        picture := passes.with_name(f"{look}.png"),
    )
    return np.array(Image.open(picture).convert("RGB"), int)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shot", type=lambda text: Path(text).resolve())
    parser.add_argument("frame")
    parser.add_argument("subject")
    parser.add_argument("--engine", default="cycles")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        passes = saved_passes(given.shot, given, Path(name, "first"))
        subject = read_image(passes, ["subject"], {}).inputs["subject"].squeeze() > 0.5
        for look in LOOKS:
            grey = stylised(passes, look, "--fit") @ (0.299, 0.587, 0.114) / 255
            print(f"{look}: contour {contour(grey, subject):.2f}", flush=True)
        if given.engine == "cycles":
            run_in_blender(
                "measurements/drawing_in_blender", str(given.shot), f"{name}/seeded.blend"
            )
            other = saved_passes(Path(name, "seeded.blend"), given, Path(name, "second"))
            changes = np.abs(stylised(passes, "anime") - stylised(other, "anime")).max(axis=-1)
            print(f"anime: a new seed changes {(changes > 16).mean():.2%} by more than 16 levels")
