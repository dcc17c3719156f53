#!/usr/bin/env python3
"""Measure how well the marks of `stipple` hold on a tree in the wind.

python scripts/measure_trees.py [CYCLES] [BLENDER_EEVEE]
"""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from in_blender import enter_blender

if __name__ == "__main__":
    ARGUMENTS = enter_blender(__file__)

import bpy
from measuring.holding import holding, true_motion
from measuring.rendering import set_engine
from measuring.windy_tree import FRAME, windy_tree

from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look


def main(engines: list[str]) -> None:
    # The window is a third of the frame's height, so a third of the dots cross it.
    stipple = load_look("stipple").with_settings(["dither.density=63"])
    # The marks alone: an outline would count as tone error.
    looks = [
        Look.of(*stipple.with_settings([f"dither.anchor={anchor}"]).steps[:2])
        for anchor in ("surface", "screen")
    ]
    scene: Any = bpy.context.scene
    truth = true_motion(scene, FRAME, windy_tree(scene))
    print("| Engine | Pixels a frame | Slide | Tone error | Spacing | Slide on screen |")
    for engine in engines or ("CYCLES", "BLENDER_EEVEE"):
        set_engine(scene, engine, 16 if engine == "CYCLES" else 2)
        held, fixed = holding(scene, looks, FRAME, truth)
        figures = f"{held.speed:.1f} | {held.slide:.3f} | {held.tone_error:.1f}"
        print(f"| {engine} | {figures} | {held.spacing:.1f} | {fixed.slide:.2f} |", flush=True)


if __name__ == "__main__":
    main(ARGUMENTS)
