"""A shot of a tree in a strong wind, which alone moves."""

import math
from typing import Any

import bpy

from rushing_place.scene.inputs import write_inputs
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species

from .moves import build_set

FRAME = 40
"""The tree moves fastest about here."""


def windy_tree(scene: Any, preset: str = "oak", **values: Any) -> Any:
    """Its crown fills the frame. Returns the tree."""
    build_set(scene)
    bpy.data.batch_remove([each for each in scene.objects if each.type == "MESH"])
    tree = add_tree(scene.collection, load_species(preset))
    write_inputs(modifier_of(tree), {"sway": 0.6, "speed": 0.6} | values)
    scene.camera.location, scene.camera.rotation_euler = (0, -13, 3.8), (math.pi / 2, 0, 0)
    return tree
