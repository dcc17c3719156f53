"""Render the picture of the manual's page on compositing into docs/images.

python3 scripts/start.py pictures/layers
"""

import tempfile
from pathlib import Path

import numpy as np

from scripts import IMAGES
from scripts.launching import run_in_blender
from scripts.pictures.drawing import sheet

IN_BLENDER = False

LAYERS = ["Combined", "Colour", "Plate1", "Plate2", "Plate3", "Plate4", "Marks", "Lines"]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/layers_in_blender", name)
        picture = sheet(Path(name), LAYERS, 4, np.s_[60:460, 200:600])
        picture.save(IMAGES / "layers.jpg", quality=72)
