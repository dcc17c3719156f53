"""Render the manual's picture of icons into docs/images.

python3 scripts/start.py pictures/thumbnails
"""

import json
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from scripts import IMAGES
from scripts.launching import run_in_blender

IN_BLENDER = False

PICTURE = IMAGES / "thumbnails.png"
ROWS = {"none": "#2b3040", "rushing-place": "#d9b36c", "halftone": "#7fa8a0"}


def assemble(folder: Path) -> None:

    rows = [
        [np.array(Image.open(path)) for path in sorted((folder / look).iterdir())] for look in ROWS
    ]
    sheet = Image.fromarray(np.vstack([np.hstack(row) for row in rows])[..., :3])
    sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(PICTURE, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/thumbnails_in_blender", name, json.dumps(ROWS))
        assemble(Path(name))
