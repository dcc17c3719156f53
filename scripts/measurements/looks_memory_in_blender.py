"""The half of `looks_memory` that renders one frame, and writes down its own peak."""

import argparse
import resource
from pathlib import Path

import bpy

from rushing_place.demo import build_shot
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look, remove_look
from scripts.testbed.rendering import set_size

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("preset", nargs="?")
    parser.add_argument("--passes-alone", action="store_true")
    given = parser.parse_args()
    scene = build_shot("station")[0]
    set_size(scene, 3840, 2160)
    scene.cycles.samples = 1
    remove_look(scene)
    if given.preset:
        apply_look(scene, load_look(given.preset))
    scene.render.use_compositing = not given.passes_alone
    bpy.ops.render.render(scene=scene.name)
    given.path.write_text(str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))
