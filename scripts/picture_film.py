#!/usr/bin/env python3
"""Render a still of each take of the demo film into docs/images/film.

python scripts/picture_film.py [SHOT...]
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from in_blender import blender_arguments, run_in_blender

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images" / "film"
FRONT_PAGE = "Station Late"
# Other takes show their middle frame.
BEST_FRAMES = {
    "Kitchen Sip": 24,
    "Kitchen Watch": 86,
    "Station Late": 23,
    "Station Rush": 92,
    "Carriage Crush": 26,
    "Carriage Window": 111,
    "Forest Thaw": 28,
    "Forest Summer": 103,
    "Forest Watch": 165,
    "City Square": 52,
    "City Run": 88,
    "City Dusk": 178,
    "Office Reprimand": 108,
    "Office Pull": 174,
    "Office Spin": 256,
}


def render_stills(folder: Path, shots: list[str]) -> None:
    import bpy
    import numpy as np
    from measuring.rendering import render, set_size

    from rushing_place.demo import SHOTS, build_shot

    context: Any = bpy.context
    for shot in shots or SHOTS:
        for take in build_shot(shot):
            if take.name != FRONT_PAGE:
                set_size(take, 1280, 720)
            with context.temp_override(scene=take):
                take.frame_set(BEST_FRAMES.get(take.name, (take.frame_start + take.frame_end) // 2))
                np.save(folder / take.name.lower().replace(" ", "-"), render(take)[::-1, :, :3])


def write_stills(folder: Path) -> None:
    import numpy as np
    from PIL import Image

    IMAGES.mkdir(exist_ok=True)
    for path in folder.glob("*.npy"):
        pixels = np.load(path)
        picture = Image.fromarray(pixels)
        if len(np.unique(pixels.reshape(-1, 3), axis=0)) <= 2:
            picture.quantize(2).save(IMAGES / f"{path.stem}.png", optimize=True, bits=1)
        else:
            picture.thumbnail((960, 540))
            picture.save(IMAGES / f"{path.stem}.jpg", quality=72, optimize=True)


if __name__ == "__main__":
    if arguments := blender_arguments():
        render_stills(Path(arguments[0]), arguments[1:])
    else:
        with tempfile.TemporaryDirectory() as name:
            if status := run_in_blender(__file__, [name, *sys.argv[1:]]):
                sys.exit(status)
            write_stills(Path(name))
