"""A shot of a tree in a strong wind, which alone moves."""

import math

import bpy
from bpy.types import Object, Scene

from rushing_place.blender.inputs import write_inputs
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species

from .found import found
from .moves import build_set
from .rendering import set_size

FRAME = 40
"""The tree is in mid swing here."""


def windy_tree(scene: Scene) -> Object:
    """A 320 by 240 window on the crown, from a 720p frame that the tree fills."""
    build_set(scene)
    bpy.data.batch_remove([each for each in scene.objects if each.type == "MESH"])
    tree = add_tree(scene.collection, load_species("oak"))
    write_inputs(found(modifier_of(tree)), {"sway": 0.6, "speed": 0.6})
    scene.camera.location, scene.camera.rotation_euler = (0, -13, 3.8), (math.pi / 2, 0, 0)
    scene.camera.data.lens *= 4
    set_size(scene, 320, 240)
    return tree
