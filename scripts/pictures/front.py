"""Render the README's pictures into docs/images: a plain shot, six media, and a moving picture.

python3 scripts/start.py pictures/front
"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from scripts import IMAGES
from scripts.launching import run_in_blender
from scripts.pictures.drawing import sheet

IN_BLENDER = False

MEDIA = ["pen-and-ink", "woodcut", "comic", "watercolour", "charcoal", "painterly"]
MOVING = ["watercolour", "comic", "pen-and-ink", "painterly"]


def write_stills(folder: Path) -> None:
    Image.fromarray(np.load(folder / "plain.npy")).save(IMAGES / "front-plain.jpg", quality=85)
    Image.fromarray(np.load(folder / "painterly.npy")).save(IMAGES / "painterly.jpg", quality=88)
    sheet(folder, MEDIA, 2, np.s_[:, :]).save(IMAGES / "front-media.jpg", quality=82)


def write_moving(folder: Path) -> None:
    first, *others = (Image.fromarray(np.load(path)) for path in sorted(folder.glob("??.npy")))
    path = IMAGES / "front-moving.webp"
    first.save(path, save_all=True, append_images=others, duration=125, quality=70)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/front_in_blender", name, "stills", *MEDIA)
        write_stills(Path(name))
        run_in_blender("pictures/front_in_blender", name, "moving", *MOVING)
        write_moving(Path(name))
