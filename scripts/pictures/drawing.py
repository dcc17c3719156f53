"""Render the pictures of the manual's page on drawing into docs/images.

python3 scripts/start.py pictures/drawing
"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from scripts import IMAGES
from scripts.launching import run_in_blender

IN_BLENDER = False

LOOKS = ["plain", "lines", "pen-and-ink", "manga", "woodcut", "anime"]
PEERS = ["lines", "Freestyle", "Line Art"]


def sheet(folder: Path, names: list[str], columns: int, window: tuple[slice, ...]) -> Image.Image:
    tiles = []
    for name in names:
        pixels = np.pad(np.load(folder / f"{name}.npy")[window], ((24, 2), (2, 2), (0, 0)))
        picture = Image.fromarray(pixels)
        ImageDraw.Draw(picture).text((4, 3), name, "white", font_size=16)
        tiles.append(np.array(picture))
    rows = (np.hstack(tiles[start : start + columns]) for start in range(0, len(tiles), columns))
    return Image.fromarray(np.vstack(list(rows)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("pictures/drawing_in_blender", name, *LOOKS[1:])
        sheet(Path(name), LOOKS, 3, np.s_[:, :]).save(IMAGES / "drawing.jpg", quality=85)
        peers = sheet(Path(name), PEERS, 3, np.s_[:, :]).convert("L")
        peers.save(IMAGES / "line-peers.png", optimize=True)
