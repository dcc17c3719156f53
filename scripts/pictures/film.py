"""Render a still of each take of the demo film into docs/images/film.

python3 scripts/start.py pictures/film [SHOT...]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from scripts import IMAGES
from scripts.launching import run_in_blender

IN_BLENDER = False

STILLS = IMAGES / "film"
_MOST_INKS = 8


def write_stills(folder: Path) -> None:
    """Not made smaller, which would beat against their screens."""
    STILLS.mkdir(exist_ok=True)
    for path in folder.glob("*.npy"):
        picture, still = Image.fromarray(np.load(path)), STILLS / f"{path.stem}.webp"
        is_exact = picture.getcolors(_MOST_INKS) is not None
        picture.save(still, lossless=is_exact, quality=100 if is_exact else 30, method=6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/film_in_blender", name, *sys.argv[1:])
        write_stills(Path(name))
