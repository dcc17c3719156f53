"""A straight silhouette, a little off level, and the line that is drawn on it."""

import bpy
from bpy.types import Scene

from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look

from .rendering import render, set_engine, set_size
from .slide import Array

WIDTH, HEIGHT, TILT = 200, 108, 0.06


def tilted_edge(engine: str, samples: int = 16) -> Scene:
    """A card before a wall of the same colour."""
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    set_size(scene, WIDTH, HEIGHT)
    set_engine(scene, engine, samples)
    scene.eevee.use_shadows = False
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, -9))
    bpy.ops.mesh.primitive_plane_add(size=10, location=(0.3, -5, -5), rotation=(0, 0, TILT))
    return scene


def drawn_line(scene: Scene, width: float) -> Array:
    """The ink of the preset `lines`, with its outer contour this many pixels wide."""
    values = dict(load_look("lines").steps[1].values)
    values |= {"width": width * 1080 / HEIGHT, "outer_contours": 1}
    apply_look(scene, Look.of(Step.of("outline", **values)))
    return 1 - render(scene)[:, 20:-20, 0] / 255
