"""The half of `looks_memory` that renders one frame, and writes down its own peak."""

import resource
import sys
from pathlib import Path

import bpy

from rushing_place.demo import build_shot
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look, has_look, remove_look
from scripts.testbed.rendering import set_size

if __name__ == "__main__":
    path, preset = sys.argv[1:]
    scene = build_shot("station")[0]
    set_size(scene, 3840, 2160)
    scene.cycles.samples = 1
    if preset:
        apply_look(scene, load_look(preset))
    elif has_look(scene):
        remove_look(scene)
    bpy.ops.render.render(scene=scene.name)
    Path(path).write_text(str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))
