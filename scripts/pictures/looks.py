"""Render the manual's pictures of looks into docs/images.

python3 scripts/start.py pictures/looks
"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from rushing_place.effects.presets import shipped_looks
from scripts import IMAGES
from scripts.launching import run_in_blender
from scripts.pictures.media import LOOKS as MEDIA
from scripts.pictures.print import LOOKS as PRINTS
from scripts.testbed.slide import Array

IN_BLENDER = False

_SWING = 24  # frames
_COLOURED = "painterly", "anime", "woodcut", *PRINTS, *MEDIA
ONE_INK = [name for name in shipped_looks() if name not in _COLOURED]


def assemble(folder: Path) -> None:

    def labelled(name: str, label: str, window: slice | tuple[slice, ...] = np.s_[:]) -> Array:
        pixels = np.pad(np.load(folder / f"{name}.npy")[window], ((20, 2), (2, 2), (0, 0)))
        picture = Image.fromarray(pixels)
        drawing = ImageDraw.Draw(picture)
        drawing.fontmode = "1"
        drawing.text((4, 2), label, "white", font_size=14)
        return np.array(picture)

    def one_bit(pixels: Array) -> Image.Image:
        return Image.fromarray(pixels[..., 0] > 127)

    tiles = [labelled(f"look-{name}", name, np.s_[225:525, 420:820]) for name in ONE_INK]
    tiles += [tiles[0] * 0] * (-len(tiles) % 3)
    sheet = np.vstack([np.hstack(tiles[start : start + 3]) for start in range(0, len(tiles), 3)])
    Image.fromarray(sheet[..., 0]).save(IMAGES / "looks.png", optimize=True)

    anchors = ("screen", "surface")
    frames = [
        one_bit(np.hstack([labelled(f"{each}-{frame}", f"anchor = {each}") for each in anchors]))
        for frame in range(_SWING)
    ]
    frames[0].save(IMAGES / "anchors.gif", append_images=frames[1:], duration=80, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/looks_in_blender", name, str(_SWING), *ONE_INK)
        assemble(Path(name))
