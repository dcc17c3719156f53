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
from scripts.testbed.rendering import linear, render, set_engine, set_size

# For each object, the colour of each of its slots.
_COLOURS = {
    "Walls": "#e8d9b8 #6f9a8d",
    "Floor": "#a8543f #e6dcc8",
    "Window": "#f0ece0",
    "Door": "#7fa89b #c9a24a #ffffff",
    "Skyline": "#cfe4f5 #9db4cc",
    "Table": "#a9703f #d9c39a",
    "Chair": "#a9703f",
    "Coffee Pot": "#c73e32",
    "Pendant Lamp": "#2c4a48 #fff3c8",
    "Cooker": "#33363d #e9e6dc #ffffff",
    "Shelves": "#8a5a35 #5d8fc4",
    "Fridge": "#d6e6df #9aa5a8",
    "Clock": "#1c1c20 #ffffff",
    "Lead Body": "#f3c9a0",
    "Lead Tie": "#c0302c",
    "Cup": "#3f74b8",
}
_SIZE = 800, 600


def plain_kitchen() -> Scene:
    scene = build_shot("kitchen")[0]
    remove_look(scene)
    bpy.data.batch_remove([o for o in scene.objects if o.type == "LIGHT" or o.name == "Steam"])
    for obj in [each for each in scene.objects if each.type == "MESH"]:
        codes = _COLOURS.get(obj.name, "#1c1c20 #ffffff").split()
        for slot, code in zip(obj.material_slots, codes, strict=False):
            slot.material = bpy.data.materials.new("Paint")
            colour = linear(np.array([*bytes.fromhex(code[1:])]) / 255)
            slot.material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (*colour, 1)
    for name in ("Walls", "Skyline", "Window", "Pendant Lamp"):
        scene.objects[name].visible_shadow = False
    bpy.ops.object.light_add(type="SUN", rotation=(1.0, 0, -0.75))
    bpy.context.object.data.energy = 4
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.45, 0.5, 0.6, 1)
    scene.cycles.filter_width, scene.render.use_persistent_data = 1.5, False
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
