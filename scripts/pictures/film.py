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


def write_stills(folder: Path) -> None:

    STILLS.mkdir(exist_ok=True)
    for path in folder.glob("*.npy"):
        pixels = np.load(path)
        picture = Image.fromarray(pixels)
        if len(np.unique(pixels.reshape(-1, 3), axis=0)) <= 2:
            picture.quantize(2).save(STILLS / f"{path.stem}.png", optimize=True, bits=1)
        else:
            picture.thumbnail((960, 540))
            picture.save(STILLS / f"{path.stem}.jpg", quality=72, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/film_in_blender", name, *sys.argv[1:])
        write_stills(Path(name))
