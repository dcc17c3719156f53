"""Render the picture of docs/guides/sky-and-air.md: Cycles above, EEVEE below.

python3 scripts/start.py pictures/sky_and_air
"""

import math
from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Material, Object, Scene

from rushing_place.scene.elements.air import add_light_shaft, add_soft_particles, remove_cards
from rushing_place.scene.elements.look_through import add_look_through, remove_look_through
from rushing_place.scene.elements.sky import add_sky
from rushing_place.scene.lighting.day import add_time_of_day
from scripts import IMAGES
from scripts.testbed.rendering import Triple, render, save_picture, set_engine, set_size
from scripts.testbed.slide import Array


def shape(
    kind: str, material: Material, location: Triple, scale: Triple = (1, 1, 1), **options: object
) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(location=location, **options)
    bpy.context.object.scale = scale
    bpy.context.object.data.materials.append(material)
    return bpy.context.object


def matt(*colour: float) -> Material:
    material = bpy.data.materials.new("Matt")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    inputs["Specular IOR Level"].default_value = 0
    return material


def glade(scene: Scene) -> tuple[Object, Object]:
    """Firs and rocks under the sky. Returns a figure, and a wall that hides it."""
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    fir, stone = matt(0.03, 0.13, 0.1), matt(0.3, 0.27, 0.3)
    shape("plane", matt(0.13, 0.25, 0.07), (0, 0, 0), size=400)
    for x, y, size in ((-5.5, 4, 1.3), (-3, 7, 1.1), (-8, 9, 1.4), (6, 6, 1.2), (-0.5, 12, 0.9)):
        for tier in range(3):
            width = size * (1.5 - tier * 0.38)
            shape("cone", fir, (x, y, size * (1.2 + tier)), (width, width, size), vertices=9)
    for place, size in (((-2.2, 0.5), 0.8), ((2.6, 1.5), 1), ((3.1, 0), 0.4)):
        shape("ico_sphere", stone, (*place, 0.1), (size, size, size * 0.8), subdivisions=1)
    figure = shape("monkey", matt(0.85, 0.25, 0.06), (0.2, 0, 0.8), (0.8, 0.8, 0.8))
    wall = shape("cube", stone, (-0.9, -2.5, 1.3), (1.5, 0.1, 1.3))
    scene.camera.location, scene.camera.rotation_euler = (0, -9, 1.7), (math.radians(97), 0, 0)
    scene.camera.data.lens, scene.view_settings.view_transform = 30, "Standard"
    add_time_of_day(scene)
    add_sky(scene)
    scene["rp_use_haze"], scene["rp_north"] = False, 0
    scene.cycles.max_bounces = 1
    return figure, wall


def shots(scene: Scene, figure: Object, wall: Object) -> Iterator[None]:
    """Sets each one up in turn."""

    def at(hour: float) -> None:
        scene["rp_time_of_day"] = hour
        scene.update_tag()

    figure.hide_render = wall.hide_render = True
    cards = [add_light_shaft(scene, location=(-1, 1, 0))]
    at(14.6)
    yield
    remove_cards(scene, cards)
    cards = [add_soft_particles(scene), add_soft_particles(scene, "smoke", (1, 0, 0))]
    at(17.6)
    yield
    remove_cards(scene, cards)
    figure.hide_render = wall.hide_render = False
    add_look_through(scene, [figure])
    at(10)
    yield
    add_look_through(scene, [figure], "silhouette")
    cards = [add_soft_particles(scene, "fireflies", (0, 0, 0.3))]
    at(22)
    yield
    remove_cards(scene, cards)
    remove_look_through(scene)


if __name__ == "__main__":
    scene = bpy.context.scene
    set_size(scene, 360, 260)
    rows: list[list[Array]] = [[], []]
    for _ in shots(scene, *glade(scene)):
        for row, engine in zip(rows, ("CYCLES", "BLENDER_EEVEE"), strict=True):
            set_engine(scene, engine, 12 if engine == "CYCLES" else 6)
            row.append(render(scene))
    save_picture(
        np.vstack([np.hstack(row) for row in reversed(rows)]),
        IMAGES / "sky-and-air.jpg",
        84,
    )
