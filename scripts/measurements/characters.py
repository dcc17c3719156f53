"""How far the two engines agree on where a character is in shade, as its light circles it.

python3 scripts/start.py measurements/characters FILE.blend [--percent 30] [--steps 12]

Every rig in the file is set up, and the key of a light rig is turned round it.
"""

import argparse
import math

import bpy
import numpy as np
from bpy.types import Scene
from numpy.typing import NDArray

from rushing_place.blender.inputs import write_inputs
from rushing_place.scene.characters.setting_up import set_up_character
from rushing_place.scene.library import key_of
from rushing_place.scene.lighting.rig import add_light_rig
from rushing_place.scene.surfaces.shading import styled_node
from scripts.testbed.extension import enable_extension
from scripts.testbed.rendering import render, set_engine

ENGINES = ("CYCLES", "BLENDER_EEVEE")
Mask = NDArray[np.bool_]


def mark_shade() -> None:
    """Shade becomes pure red on the face, and pure blue elsewhere."""
    for node in filter(None, map(styled_node, bpy.data.materials)):
        colour = "#ff0000" if key_of(node.node_tree) == "cel_face" else "#0000ff"
        write_inputs(node, {"use_shade_colour": 1, "shade_colour": colour, "shine": 0})


def shade_masks(scene: Scene, engine: str) -> tuple[Mask, Mask]:
    """Of the face, and of the whole character."""
    set_engine(scene, engine, 1)
    red, green, blue = np.moveaxis(render(scene)[..., :3], -1, 0)
    face = (red > 230) & (green < 25) & (blue < 25)
    return face, face | ((blue > 230) & (green < 25) & (red < 25))


def overlap(one: Mask, other: Mask) -> float:
    return float((one & other).sum() / max((one | other).sum(), 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("file")
    parser.add_argument("--percent", type=int, default=30)
    parser.add_argument("--steps", type=int, default=12)
    given = parser.parse_args()
    bpy.ops.wm.open_mainfile(filepath=given.file)
    enable_extension()
    scene = bpy.context.scene
    rigs = [each for each in scene.objects if each.type == "ARMATURE"]
    key, *_ = add_light_rig(scene, rigs)
    set_up_character(scene, rigs)
    mark_shade()
    scene.render.resolution_percentage, scene.render.dither_intensity = given.percent, 0
    scene.render.filter_size = scene.cycles.filter_width = 0.01
    found = []
    for step in range(given.steps):
        found.append(masks := np.array([shade_masks(scene, engine) for engine in ENGINES]))
        face, whole = (overlap(*masks[:, part]) for part in (0, 1))
        print(f"{360 * step // given.steps:3}°: face {face:.1%}, whole {whole:.1%}", flush=True)
        key.parent.rotation_euler.z += math.tau / given.steps
    face, whole = (overlap(*np.array(found)[:, :, part].swapaxes(0, 1)) for part in (0, 1))
    print(f"All: face {face:.1%}, whole {whole:.1%}")
