#!/usr/bin/env python3
"""Measure how well the marks of `stipple` hold on a tree in the wind, at 720p.

python scripts/measure_trees.py [PRESET]...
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
from measuring.rendering import set_engine, set_size
from measuring.windy_tree import FRAME, windy_tree

from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look


def main(presets: list[str]) -> None:
    stipple = load_look("stipple")
    # The marks alone: an outline would count as tone error.
    looks = [
        Look.of(*stipple.with_settings([f"dither.anchor={anchor}"]).steps[:2])
        for anchor in ("surface", "screen")
    ]
    print("| Tree | Engine | Pixels a frame | Slide | Tone error | Spacing | Slide on screen |")
    for preset in presets or ["oak"]:
        bpy.ops.wm.read_homefile(use_factory_startup=True)
        scene: Any = bpy.context.scene
        tree = windy_tree(scene, preset)
        set_size(scene, 1280, 720)
        truth = true_motion(scene, FRAME, tree)
        for engine in ("CYCLES", "BLENDER_EEVEE"):
            set_engine(scene, engine, 16)
            held, fixed = holding(scene, looks, FRAME, truth)
            figures = f"{held.speed:.1f} | {held.slide:.3f} | {held.tone_error:.1f}"
            print(f"| {preset} | {engine} | {figures} | {held.spacing:.1f} | {fixed.slide:.2f} |")


if __name__ == "__main__":
    main(ARGUMENTS)
