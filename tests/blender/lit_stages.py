"""Stages for tests of lighting, and pictures of them as linear light."""

import bpy
import numpy as np
from stages import stage

from scripts.testbed.rendering import linear, render


def floor(scene, size=(8, 8), engine="CYCLES", width=4):
    """A white matt floor, 1 m under a camera that sees `width` metres of it."""
    stage(scene, size, engine, ortho=width)
    scene.camera.location.z = 1
    scene.render.dither_intensity, scene.cycles.filter_width = 0, 0.01
    bpy.ops.mesh.primitive_plane_add(size=width)
    material = bpy.data.materials.new("Matt")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (1, 1, 1, 1)
    inputs["Specular IOR Level"].default_value = 0
    bpy.context.object.data.materials.append(material)
    return bpy.context.object


def lamp(kind, location, energy):
    bpy.ops.object.light_add(type=kind, location=location)
    bpy.context.object.data.energy = energy
    return bpy.context.object


def light_seen(scene):
    scene.update_tag()
    return linear(render(scene)[..., :3] / 255)


def mean_light(scene):
    return light_seen(scene).mean((0, 1))


def published(scene, name, **settings):
    """A driven property of the scene, once these others are set."""
    for key, value in settings.items():
        scene[f"rp_{key}"] = value
    scene.update_tag()
    layer = scene.view_layers[0]
    layer.update()
    return np.array(scene.evaluated_get(layer.depsgraph)[f"rp_{name}"])
