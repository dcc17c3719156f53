"""Measure the share of paper after Fit Tones, with the lights at 1/8, 1 and 8 times their strength.

python3 scripts/start.py measurements/fit [PRESET...] [OPTION]...
"""

import argparse
from itertools import product
from pathlib import Path

import bpy
from bpy.types import Scene

from rushing_place.effects.presets import load_look
from rushing_place.scene.fitting import fit_tones
from rushing_place.scene.look import apply_look
from scripts.testbed.moves import build_set
from scripts.testbed.rendering import render, scale_lights, set_engine, set_size

ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
SETS = {"shapes": build_set, "factory": lambda scene: None}
STRENGTHS = (1 / 8, 1, 8)


def fitted_shot(name: str, engine: str, view: str, preset: str, strength: float) -> Scene:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    SETS[name](scene)
    set_size(scene, 1280, 720)
    set_engine(scene, ENGINES[engine], 4)
    scale_lights(scene, strength)
    scene.frame_end, scene.view_settings.view_transform = 1, view
    apply_look(scene, load_look(preset))
    fit_tones(scene)
    return scene


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["rushing-place"])
    parser.add_argument("--engine", choices=ENGINES, help="both if not given")
    parser.add_argument("--set", choices=SETS, default="shapes")
    parser.add_argument("--pictures", type=Path, help="a folder for the renders")
    given = parser.parse_args()
    engines = [given.engine] if given.engine else ENGINES
    print("| Engine | View | Look | Paper at 1/8 | At 1 | At 8 |")
    for engine, view, preset in product(engines, ("AgX", "Standard"), given.presets):
        case, shares = (engine, view, preset), []
        for strength in STRENGTHS:
            scene = fitted_shot(given.set, *case, strength)
            shares.append(f"{render(scene)[..., :3].mean() / 255:.1%}")
            if given.pictures:
                path = given.pictures / f"{'-'.join(case)}-{strength:g}.png"
                bpy.data.images["Render Result"].save_render(str(path), scene=scene)
        print(f"| {' | '.join([*case, *shares])} |", flush=True)
