"""Render the picture of the manual's page on print into docs/images.

python3 scripts/start.py pictures/print
"""

import tempfile
from pathlib import Path

import numpy as np

from scripts import IMAGES
from scripts.launching import run_in_blender
from scripts.pictures.drawing import sheet

IN_BLENDER = False

LOOKS = ["comic", "newsprint", "risograph", "handheld"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/front_in_blender", name, "stills", *LOOKS)
        picture = sheet(Path(name), LOOKS, 2, np.s_[:, :])
        picture.save(IMAGES / "print.jpg", quality=72)
