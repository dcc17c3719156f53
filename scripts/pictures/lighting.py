"""Render the pictures of docs/guides/lighting.md.

python3 scripts/start.py pictures/lighting [FOLDER]
"""

import math
import random
import sys
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object, Scene

from rushing_place.scene.lighting.day import add_time_of_day
from rushing_place.scene.lighting.dusk import switch_at_dusk
from scripts import IMAGES
from scripts.testbed.rendering import render, save_picture, set_engine, set_size
from scripts.testbed.slide import Array


def painted(name: str, colour: tuple[float, ...], **options: object) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{name}_add")(**options)
    material = bpy.data.materials.new("Paint")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    inputs["Specular IOR Level"].default_value = 0
    shape = bpy.context.object
    shape.data.materials.append(material)
    return shape


def cottage(x: float, y: float, turn: float, wall: tuple[float, ...]) -> None:
    painted("cube", wall, location=(x, y, 1.3), rotation=(0, 0, turn), scale=(1.6, 1.6, 1.3))
    roof = {"vertices": 4, "radius1": 2.7, "depth": 1.8, "rotation": (0, 0, turn + math.pi / 4)}
    painted("cone", (0.5, 0.13, 0.08), location=(x, y, 3.5), **roof)


def street_lamp(x: float, y: float) -> Object:
    painted("cylinder", (0.03, 0.03, 0.04), location=(x, y, 1.2), radius=0.05, depth=2.4)
    painted("cone", (0.03, 0.03, 0.04), location=(x, y, 2.75), radius1=0.3, depth=0.2)
    bpy.ops.object.light_add(type="POINT", location=(x, y, 2.55), radius=0.1)
    lamp = bpy.context.object
    lamp.data.color, lamp.data.energy, lamp.visible_camera = (1, 0.55, 0.2), 260, True
    return lamp


def village(scene: Scene) -> None:
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    chance = random.Random(4).uniform
    painted("plane", (0.25, 0.36, 0.12), size=4000)
    painted("plane", (0.55, 0.47, 0.36), location=(0, 200, 0.01)).scale = (1.3, 210, 1)
    for index in range(6):
        wall = (0.85, 0.8, 0.7) if index % 3 else (0.85, 0.6, 0.35)
        cottage((-4.6, 5)[index % 2], 9 + index * 6, chance(-0.5, 0.5), wall)
    for _ in range(40):
        y, height = chance(25, 130), chance(4, 8)
        place = (math.copysign(chance(7, 45), chance(-1, 1)), y, height / 2)
        painted("cone", (0.05, 0.17, 0.08), vertices=7, radius1=1.6, depth=height, location=place)
    for _ in range(12):
        y = chance(200, 500)
        hill = {"vertices": 6, "radius1": y / 4, "depth": y * chance(0.04, 0.09)}
        painted("cone", (0.16, 0.25, 0.14), location=(y * chance(-0.7, 0.7), y, 5), **hill)
    switch_at_dusk([street_lamp(-1.8, 6.5), street_lamp(1.8, 13), street_lamp(-1.8, 24)])
    scene.camera.location, scene.camera.rotation_euler = (0.6, -6, 2.2), (1.66, 0, 0.03)
    scene.camera.data.lens, scene.camera.data.clip_end = 36, 3000
    scene.view_settings.view_transform = "Standard"


def strip(scene: Scene, hours: tuple[float, ...]) -> Array:
    frames = []
    for hour in hours:
        scene["rp_time_of_day"] = hour
        scene.update_tag()
        frames.append(np.pad(render(scene), ((1, 1), (1, 1), (0, 0)), constant_values=255))
    return np.hstack(frames)


def main(folder: Path) -> None:
    scene = bpy.context.scene
    village(scene)
    set_engine(scene, "CYCLES", 24)
    scene.cycles.max_bounces, scene.cycles.sample_clamp_indirect = 1, 1
    set_size(scene, 170, 240)
    add_time_of_day(scene)
    scene["rp_north"] = -95.0  # the road runs west
    save_picture(strip(scene, (5.4, 6.8, 12, 17, 17.8, 18.5, 22)), folder / "day-strip.jpg")
    set_size(scene, 150, 100)
    rows = []
    for preset, hours in {
        "winter": (7.8, 9, 12, 15, 15.8, 16.8, 22),
        "desert": (5.1, 6, 12, 17.5, 18.3, 19, 22),
        "overcast": (5.4, 6.8, 12, 17, 17.8, 18.5, 22),
    }.items():
        add_time_of_day(scene, preset)
        rows.append(strip(scene, hours))
    save_picture(np.vstack(rows), folder / "day-presets.jpg")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
