"""Measure mesh outlines and exported normals on glTF models, at 160 by 120 pixels.

python3 scripts/start.py measurements/outlines Fox.glb city/*.gltf --clip Run
"""

import argparse
import tempfile
from itertools import product
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Vector

from scripts.testbed import round_trip
from scripts.testbed.extension import OPERATORS, enable_extension
from scripts.testbed.line_width import line_widths
from scripts.testbed.rendering import set_size

SCALES = (1, 1, 1), (-1.6, 0.5, 1.1)


def opened(path: Path) -> Object:
    """The model's largest mesh, in a scene with nothing else but a camera."""
    bpy.data.batch_remove([*bpy.data.actions, *(o for o in bpy.data.objects if o.type != "CAMERA")])
    bpy.ops.import_scene.gltf(filepath=str(path), loglevel=40)
    meshes = (each for each in bpy.context.selected_objects if each.type == "MESH")
    return max(meshes, key=lambda each: len(each.data.vertices))


def measure_width(path: Path, clip: str, width: float, engine: str) -> str:
    """Over every frame of the clip if the model has it, and at each scale."""
    scene, model, frames = bpy.context.scene, opened(path), range(1, 2)
    roots = [each for each in bpy.context.selected_objects if each.parent is None]
    OPERATORS.add_outline(width=width)
    if (rig := model.find_armature()) and clip in bpy.data.actions:
        action = rig.animation_data.action = bpy.data.actions[clip]
        rig.animation_data.action_slot = action.slots[0]
        frames = range(int(action.frame_range[0]), int(action.frame_range[1]) + 1)
    middle = model.matrix_world @ (sum(map(Vector, model.bound_box), Vector()) / 8)
    size = 3.2 / model.dimensions.length
    bpy.ops.object.empty_add()
    holder = bpy.context.object
    for root in roots:
        root.parent, root.location = holder, root.location - middle
    found = []
    for scale, frame in product(SCALES, frames):
        holder.scale = Vector(scale) * size
        scene.frame_set(frame)
        found.append(line_widths(scene, engine, fine=3))
    least, most = np.transpose(found)
    return f"{len(found)} | {least.min():.2f} to {most.max():.2f}"


def measure_normals(path: Path) -> str:
    model, errors = opened(path), []
    OPERATORS.bake_smooth_normals(store="ATTRIBUTE")
    bpy.data.batch_remove(model.children_recursive)
    with tempfile.TemporaryDirectory() as folder:
        files = {
            (store, Path(folder, store + suffix))
            for store, suffix in product(("UV", "COLOUR"), (".glb", ".fbx"))
        }
        bpy.data.batch_remove(bpy.data.actions)
        for store, file in files:
            OPERATORS.export_model(filepath=str(file), store=store)
        for store, file in sorted(files, key=lambda each: (each[0] != "UV", each[1].suffix)):
            reader = round_trip.in_glb if file.suffix == ".glb" else round_trip.imported
            errors.append(round_trip.worst_error(model.data, *reader(file, store)))
    return " | ".join(f"{error:.2f}" for error in errors)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--clip", default="Run")
    parser.add_argument("--width", type=float, default=4)
    parser.add_argument("--engine", choices=["CYCLES", "BLENDER_EEVEE"], default="CYCLES")
    given = parser.parse_args()
    enable_extension()
    set_size(bpy.context.scene, 160, 120)
    print("| Model | Pictures | Width | Degrees in UV: FBX | glTF | In colour: FBX | glTF |")
    for file in given.models:
        widths = measure_width(file, given.clip, given.width, given.engine)
        print(f"| {file.stem} | {widths} | {measure_normals(file)} |", flush=True)
