"""The half of `film` that renders: one array for each take."""

import sys
from pathlib import Path

import bpy
import numpy as np

from rushing_place.demo import SHOTS, build_shot
from scripts.testbed.rendering import render, set_size

BEST_FRAMES = {
    "Kitchen Sip": 24,
    "Kitchen Watch": 100,
    "Station Late": 23,
    "Station Rush": 92,
    "Carriage Crush": 26,
    "Carriage Window": 111,
    "Forest Thaw": 28,
    "Forest Summer": 103,
    "Forest Watch": 165,
    "City Square": 52,
    "City Run": 88,
    "City Dusk": 160,
    "Office Rows": 20,
    "Office Reprimand": 108,
    "Office Pull": 174,
    "Office Spin": 256,
}


def render_stills(folder: Path, shots: list[str]) -> None:

    for shot in shots or SHOTS:
        for take in build_shot(shot):
            set_size(take, 1280, 720)
            with bpy.context.temp_override(scene=take):
                take.frame_set(BEST_FRAMES[take.name])
                np.save(folder / take.name.lower().replace(" ", "-"), render(take)[::-1, :, :3])


if __name__ == "__main__":
    render_stills(Path(sys.argv[1]), sys.argv[2:])
