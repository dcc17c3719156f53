"""Render the picture of docs/guides/water-and-fire.md.

python3 scripts/start.py pictures/water_and_fire
"""

import math

import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Vector, noise

from rushing_place.scene.elements.blood import add_blood
from rushing_place.scene.elements.fire import add_fire
from rushing_place.scene.elements.item_glow import add_gem
from rushing_place.scene.elements.water import add_water
from rushing_place.scene.lighting.day import add_time_of_day
from scripts import IMAGES
from scripts.testbed.rendering import Triple, render, save_picture, set_engine, set_size
from scripts.testbed.slide import Array

SHOTS = {  # the camera's place, what it looks at, and the hour
    "water": ((3, -6.5, 4.6), (0.3, 1.5, 0), 14),
    "fire": ((-5.2, -9.2, 1.7), (-6, -6, 1.15), 21),
    "blood": ((-9, -9.2, 3.9), (-9.2, -6.8, 0.5), 14),
    "item glow": ((-3, -11.6, 1.5), (-3, -9, 0.75), 15),
}


def paint(colour: tuple[float, ...]) -> Material:
    material = bpy.data.materials.new("Paint")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    inputs["Specular IOR Level"].default_value = 0
    return material


def shape(name: str, material: Material, **options: object) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{name}_add")(**options)
    bpy.context.object.data.materials.append(material)
    return bpy.context.object


def beach(scene: Scene) -> None:
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    sand, stone, wood = map(paint, ((0.62, 0.46, 0.24), (0.25, 0.24, 0.27), (0.2, 0.09, 0.04)))
    ground = shape("grid", sand, size=40, x_subdivisions=80, y_subdivisions=80).data
    for vertex in ground.vertices:
        x, y, _ = vertex.co
        out = x * 0.5 + y * 0.8 + 2 + noise.noise(vertex.co * 0.25) * 2.2
        vertex.co.z = min(0.5, max(-3, out * -0.22))
    ground.shade_smooth()
    for x, y, radius in ((1.8, 1.8, 0.9), (2.9, 1.2, 0.45), (-2.5, 5, 1.2), (0.3, -1.2, 0.3)):
        shape("ico_sphere", stone, subdivisions=2, radius=radius, location=(x, y, -0.1))
    shape("cylinder", wood, radius=0.1, depth=3, location=(-0.9, 2.2, -0.6))
    for turn in np.linspace(0, math.tau, 5, endpoint=False):
        place = (-6 + math.cos(turn) * 0.3, -6 + math.sin(turn) * 0.3, 0.6)
        shape("cylinder", wood, radius=0.06, depth=0.7, location=place, rotation=(0, -1.3, turn))
    add_time_of_day(scene)
    scene.eevee.volumetric_samples, scene.eevee.volumetric_tile_size = 16, "16"
    add_water(scene, size=400)
    add_fire(scene, (-6, -6, 0.55))
    for x, y in ((-9.9, -7.4), (-8.5, -7.3), (-9.9, -5.9), (-8.4, -5.8)):
        add_blood(scene, (x, y, 0.5))
    for x, colour in ((-3.6, "#2f9be8"), (-3, "#e0405e"), (-2.4, "#35b56a")):
        add_gem(scene, (x, -9, 0.55), base_colour=colour)
    scene.camera.data.lens, scene.view_settings.view_transform = 45, "Standard"


def shot(scene: Scene, place: Triple, target: Triple, hour: float) -> Array:
    scene.camera.location = place
    scene.camera.rotation_euler = (
        (Vector(target[:]) - scene.camera.location).to_track_quat("-Z", "Y").to_euler()
    )
    scene["rp_time_of_day"] = float(hour)
    scene.update_tag()
    return np.pad(render(scene), ((1, 1), (1, 1), (0, 0)), constant_values=255)


if __name__ == "__main__":
    scene = bpy.context.scene
    beach(scene)
    scene.frame_set(20)
    scene.cycles.max_bounces = 3
    rows: list[list[Array]] = []
    for engine, samples in (("CYCLES", 24), ("BLENDER_EEVEE", 6)):
        set_engine(scene, engine, samples)
        rows.append([])
        for name, view in SHOTS.items():
            set_size(scene, 440 if name == "water" else 260, 260)
            rows[-1].append(shot(scene, *view))
    picture = np.vstack([np.hstack(row) for row in rows])
    save_picture(picture, IMAGES / "water-and-fire.jpg", 86)
