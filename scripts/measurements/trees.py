"""Measure how well dither dots hold on a tree in the wind.

python3 scripts/start.py measurements/trees [CYCLES] [BLENDER_EEVEE]
"""

import sys

import bpy

from scripts.testbed.holding import dither_dots, holding, true_motion
from scripts.testbed.rendering import set_engine
from scripts.testbed.windy_tree import FRAME, windy_tree


def main(engines: list[str]) -> None:
    # The window is a third of the frame's height, so a third of the dots cross it.
    looks = [dither_dots(63, each) for each in ("surface", "screen")]
    scene = bpy.context.scene
    truth = true_motion(scene, FRAME, windy_tree(scene))
    print("| Engine | Pixels a frame | Slide | Tone error | Spacing | Slide on screen |")
    for engine in engines or ("CYCLES", "BLENDER_EEVEE"):
        set_engine(scene, engine, 16 if engine == "CYCLES" else 2)
        held, fixed = holding(scene, looks, FRAME, truth)
        figures = f"{held.speed:.1f} | {held.slide:.3f} | {held.tone_error:.1f}"
        print(f"| {engine} | {figures} | {held.spacing:.1f} | {fixed.slide:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
