"""The half of `drawing` that renders: the demo's kitchen, in ordinary materials and daylight."""

import sys
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene

from rushing_place.demo import build_shot
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.subject import set_subject
from scripts.testbed.line_peers import add_freestyle, add_line_art
from scripts.testbed.rendering import render, set_engine, set_size

_SIZE = 800, 600


def plain_kitchen() -> Scene:
    scene = build_shot("kitchen")[0]
    remove_look(scene)
    bpy.data.batch_remove([o for o in scene.objects if o.type == "LIGHT" or o.name == "Steam"])
    for slot in [slot for obj in scene.objects for slot in obj.material_slots if slot.material]:
        colour, slot.material = slot.material.diffuse_color, bpy.data.materials.new("Paint")
        slot.material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = colour
    for name in ("Walls", "Skyline", "Window", "Pendant Lamp"):
        scene.objects[name].visible_shadow = False
    bpy.ops.object.light_add(type="SUN", rotation=(1.0, 0, -0.75))
    bpy.context.object.data.energy = 4
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.45, 0.5, 0.6, 1)
    scene.cycles.sampling_pattern, scene.render.use_persistent_data = "AUTOMATIC", False
    scene.cycles.scrambling_distance = 1
    scene.view_settings.view_transform = "AgX"
    set_engine(scene, "CYCLES", 16)
    set_size(scene, *_SIZE)
    scene.camera.data.lens = 42
    scene.frame_set(24)
    return scene


def on_white(scene: Scene) -> Scene:
    white = bpy.data.materials.new("White")
    surface = white.node_tree.nodes["Principled BSDF"].inputs
    surface["Emission Strength"].default_value = 1
    scene.view_layers[0].material_override = white
    scene.view_settings.view_transform = "Standard"
    return scene


def render_looks(scene: Scene, folder: Path, looks: list[str]) -> None:
    for name in looks:
        apply_look(scene, load_look(name).with_settings(["levels.subject_distance=3.5"]))
        set_subject(scene, [scene.objects["Lead"]])
        np.save(folder / name, render(scene)[::-1, :, :3])


def render_parts(folder: Path, looks: list[str]) -> None:
    def keep(name: str, scene: Scene) -> None:
        np.save(folder / name, render(scene)[::-1, :, :3])

    scene = plain_kitchen()
    keep("plain", scene)
    render_looks(scene, folder, looks)
    add_freestyle(scene := on_white(plain_kitchen()), width=2)
    keep("Freestyle", scene)
    add_line_art(scene := on_white(plain_kitchen()))
    keep("Line Art", scene)


if __name__ == "__main__":
    render_parts(Path(sys.argv[1]), sys.argv[2:])
