"""A rigid body's motion belongs to its scene, and icons render in another, so poses are copied."""

from collections.abc import Iterable, Mapping
from typing import Any

import bpy
from bpy.types import Object
from mathutils import Matrix

Pose = Mapping[str, Any]


def simulated_poses(objects: Iterable[Object]) -> dict[str, Pose]:
    """Where the rigid bodies among these are now, in a form that a custom property can hold."""
    bodies = [obj for obj in objects if obj.rigid_body and obj.rigid_body.type == "ACTIVE"]
    return {
        str(number): {"object": obj, "rows": [list(row) for row in obj.matrix_world]}
        for number, obj in enumerate(bodies)
    }


def hold_poses(poses: Iterable[Pose]) -> None:
    """With a constraint, which outranks keyframes, parents and the constraints before it."""
    for pose in poses:
        place = bpy.data.objects.new("Pose", None)
        place.matrix_world = Matrix([list(row) for row in pose["rows"]])
        pose["object"].constraints.new("COPY_TRANSFORMS").target = place
