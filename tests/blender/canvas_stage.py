"""A floor seen from above, 16 m across, that shows a canvas."""

import bpy
import numpy as np
from stages import glowing, stage

from rushing_place.scene.canvas.box import add_canvas, mask_of
from scripts.testbed.rendering import linear, render

PIXELS, WIDTH = 64, 16


def floor(scene, engine="CYCLES", light=0):
    stage(scene, (PIXELS, PIXELS), engine, ortho=WIDTH)
    scene.camera.location.z = 30
    scene.render.dither_intensity = 0
    bpy.ops.mesh.primitive_plane_add(size=1000)
    return glowing(light)


def shown_canvas(scene, output="Paint", engine="CYCLES"):
    """A canvas whose output is the floor's brightness."""
    tree = floor(scene, engine).active_material.node_tree
    canvas = add_canvas(scene)
    node = tree.nodes.new("ShaderNodeGroup")
    node.node_tree = mask_of(canvas)
    tree.links.new(node.outputs[output], tree.nodes["Emission"].inputs["Strength"])
    return canvas


def light(scene):
    return linear(render(scene)[..., :3] / 255)


def at(picture, x, y):
    """The mean of the four pixels round a place, measured from the camera."""
    row, column = (round(PIXELS * (0.5 + part / WIDTH)) for part in (y, x))
    return picture[row - 1 : row + 1, column - 1 : column + 1].mean()


def places():
    along = ((np.arange(PIXELS) + 0.5) / PIXELS - 0.5) * WIDTH
    return np.meshgrid(along, along)
