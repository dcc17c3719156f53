"""Where objects' surfaces are, with all that they instance."""

from bpy.types import Object, ViewLayer
from mathutils import Vector

from .choosing import is_air


def shape_corners(layer: ViewLayer, objects: set[Object]) -> list[Vector]:
    return [corner for own in corners_by_object(layer, objects).values() for corner in own]


def corners_by_object(layer: ViewLayer, objects: set[Object]) -> dict[Object, list[Vector]]:
    """It walks every instance in the scene, so ask for all the objects at once."""
    corners: dict[Object, list[Vector]] = {each: [] for each in objects}
    solids = {each for each in objects if not is_air(each)}
    for instance in layer.depsgraph.object_instances:
        shape = instance.object
        is_solid = shape.type in {"MESH", "CURVE", "CURVES", "FONT", "SURFACE", "POINTCLOUD"}
        if is_solid and (owner := (instance.parent or shape).original) in solids:
            corners[owner] += [instance.matrix_world @ Vector(corner) for corner in shape.bound_box]
    return corners
