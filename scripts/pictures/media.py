"""Render the picture of the manual's page on watercolour, pencil and charcoal into docs/images.

python3 scripts/start.py pictures/media
"""

import tempfile
from pathlib import Path

import numpy as np

from scripts import IMAGES
from scripts.launching import run_in_blender
from scripts.pictures.drawing import sheet

IN_BLENDER = False

LOOKS = ["watercolour", "pencil", "charcoal"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/front_in_blender", name, "stills", *LOOKS)
        sheet(Path(name), LOOKS, 3, np.s_[:, :]).save(IMAGES / "media.jpg", quality=85)
