"""A take's camera, and its move."""

from collections.abc import Callable
from math import radians
from typing import NamedTuple

import bpy
from bpy.types import Object, Scene
from mathutils import Euler, Quaternion, Vector

from ..blender.keyframes import keyed_curves
from ..scene.people.keying import key_values
from ..scene.people.shapes import Point


class View(NamedTuple):
    place: Point
    target: Point
    roll: float = 0  # in degrees


def add_camera(take: Scene, lens: float, view_at: Callable[[int], View]) -> Object:
    """Give a take its own camera, keyed on each of its frames."""
    name = f"{take.name} Camera"
    optics = bpy.data.cameras.new(name)
    optics.lens, optics.clip_start = lens, 0.05
    camera = take.camera = bpy.data.objects.new(name, optics)
    take.collection.objects.link(camera)
    frames = range(take.frame_start, take.frame_end + 1)
    views, angles = [view_at(frame) for frame in frames], [Euler()]
    for place, target, roll in views:
        aim = (Vector(target[:]) - Vector(place[:])).to_track_quat("-Z", "Y")
        angles.append((aim @ Quaternion((0, 0, 1), radians(roll))).to_euler("XYZ", angles[-1]))
    key_values(camera, "location", frames, [view.place[:] for view in views])
    key_values(camera, "rotation_euler", frames, angles[1:])
    take.frame_set(take.frame_start)
    return camera


def places_of(obj: Object, frames: range) -> dict[int, Vector]:
    """Where its keys put an object on each frame, for a camera to follow."""
    axes = keyed_curves(obj, "location")
    return {frame: Vector([axis.evaluate(frame) for axis in axes]) for frame in frames}
