"""Trees on known curves, and their cards and wood as arrays."""

import bpy
import numpy as np

from rushing_place.blender.inputs import write_inputs
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species

TRUNK_ALONE = {"levels": 0, "leaves": False, "flare": 0, "sway": 0, "scars": 0}


def planted(preset="oak", **values):
    tree = add_tree(bpy.context.scene.collection, load_species(preset))
    return changed(tree, **values)


def changed(obj, **values):
    write_inputs(modifier_of(obj) or modifier_of(obj, "grove"), values)
    return obj


def on_lines(*lines, cyclic=False, **values):
    """A bare trunk on poly splines through these points."""
    tree = planted(**TRUNK_ALONE | values)
    tree.data.splines.clear()
    for line in lines:
        spline = tree.data.splines.new("POLY")
        spline.points.add(len(line) - 1)
        for point, place in zip(spline.points, line, strict=True):
            point.co, point.radius = (*place, 1), 1
        spline.use_cyclic_u = cyclic
    return tree


def evaluated(obj):
    return obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()


def attribute(data, name, field="vector", width=3):
    if data is None or name not in data.attributes:
        return np.empty((0, width))
    values = np.empty((len(data.attributes[name].data), width), np.float32)
    data.attributes[name].data.foreach_get(field, values.ravel())
    return values


def wood(tree):
    geometry = evaluated(tree)
    return attribute(geometry.mesh, "position")


def cards(tree):
    """For each instance, four rows: its width, length and facing as vectors, and its place."""
    geometry = evaluated(tree)
    found = attribute(geometry.instances_pointcloud(), "instance_transform", "value", 16)
    return found.reshape(-1, 4, 4)[..., :3]


def warnings(obj):
    bpy.context.view_layer.update()
    return [warning.message for warning in obj.modifiers[0].node_warnings]
