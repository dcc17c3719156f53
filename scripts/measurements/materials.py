"""Measure how well dither dots hold on an outlined, moving figure in each material.

python3 scripts/start.py measurements/materials [--figure Fox.glb]
"""

import argparse
from pathlib import Path

import bpy

from rushing_place.scene.materials.assigning import assign_material
from rushing_place.scene.outlines.hull import add_outline
from scripts.testbed import moves
from scripts.testbed.holding import dither_dots, holding, true_motion
from scripts.testbed.rendering import set_engine, set_size

ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
FRAME = 8


def measure(given: argparse.Namespace) -> None:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    moves.build_set(scene)
    set_size(scene, given.height * 16 // 9, given.height)
    scene.cycles.max_bounces = 0
    figure = (moves.imported(given.figure, given.clip) if given.figure else moves.bending)(scene)
    truth = true_motion(scene, FRAME, figure)
    scene.view_layers[0].use_pass_vector = False
    add_outline(scene, [figure])
    look = dither_dots()
    print("| Engine | Material | Pixels a frame | Slide | Tone error | Spacing |")
    for engine in [given.engine] if given.engine else ENGINES:
        set_engine(scene, ENGINES[engine], 4)
        for preset in [given.material] if given.material else ("toon", "cel", "paint"):
            assign_material(scene, [figure], preset)
            [held] = holding(scene, [look], FRAME, truth)
            figures = f"{held.slide:.3f} | {held.tone_error:.1f} | {held.spacing:.1f}"
            print(f"| {engine} | {preset} | {held.speed:.0f} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=ENGINES, help="both if not given")
    parser.add_argument("--material", help="a preset. Toon, cel and paint if not given")
    parser.add_argument("--figure", type=Path, help="a skinned glTF, in place of the built-in one")
    parser.add_argument("--clip", default="Run")
    parser.add_argument("--height", type=int, default=720, help="of the frame, in pixels")
    measure(parser.parse_args())
