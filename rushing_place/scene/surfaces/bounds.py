"""Where objects' surfaces are, with all that they instance."""

from bpy.types import Object, ViewLayer
from mathutils import Vector

from .choosing import is_air


def shape_corners(layer: ViewLayer, objects: set[Object]) -> list[Vector]:
    corners, solids = [], {each for each in objects if not is_air(each)}
    for instance in layer.depsgraph.object_instances:
        shape = instance.object
        is_solid = shape.type in {"MESH", "CURVE", "CURVES", "FONT", "SURFACE", "POINTCLOUD"}
        if is_solid and (instance.parent or shape).original in solids:
            corners += [instance.matrix_world @ Vector(corner) for corner in shape.bound_box]
    return corners
