"""Anchors: flat coordinates for marks, fixed to the view's directions or to surfaces."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..pixel import (
    AXES,
    Scalar,
    Vector,
    cross,
    dot,
    function,
    length,
    lift,
    maximum,
    mix,
    sample,
    sqrt,
    switch,
    vector,
)
from .distance import is_sky
from .frame import Frame
from .quick_maths import bearing_of, northing_of

ANCHORS = {
    "screen": "Marks are fixed to the frame, like a printed page",
    "camera": "Marks hold still while the camera turns or zooms",
    "surface": "Marks stay on the surfaces that they shade, at a steady size on screen",
}

# Unequal, so that common faces, such as those at 45 degrees, do not lie on a tie.
_AXIS_BIAS = vector(1, 1.06, 0.89)
# In radians. Cameras often line up with a floor's axes, and lines along pixels would band.
_FLOOR_TURN = 1.15


class Chart(NamedTuple):
    """A place, and how it changes over one pixel's height across the frame and up it."""

    place: Vector
    across: Vector
    upward: Vector


@function
def sky_chart(ray: Vector, across: Vector, upward: Vector) -> Chart:
    """Mercator's map of directions, which keeps dots round and horizontal lines level."""
    reach = length(ray)
    level_squared = maximum(ray.x * ray.x + ray.y * ray.y, 1e-12)
    east = vector(-ray.y, ray.x) / level_squared
    north = (vector(0, 0, 1) * reach - ray * (ray.z / reach)) / level_squared
    # The angle is mirrored so that it grows to the right as seen from inside.
    place = vector(-bearing_of(ray.y, ray.x), northing_of(ray.z, sqrt(level_squared), reach))
    across, upward = (vector(-dot(east, step), dot(north, step)) for step in (across, upward))
    # A whole turn is one unit, so the patterns meet themselves behind the camera.
    return Chart(*(part * (1 / math.tau) for part in (place, across, upward)))


@function
def flattened_chart(place: Vector, across: Vector, upward: Vector, is_flat: Scalar) -> Chart:
    """A surface seen along whichever axis it faces most. A flat place stays as it is."""
    facing = abs(cross(across, upward)) * _AXIS_BIAS
    is_floor = (facing.z > maximum(facing.x, facing.y)) | is_flat
    first_is_y = facing.x > facing.y
    cosine, sine = mix(math.cos(_FLOOR_TURN), 1, is_flat), mix(math.sin(_FLOOR_TURN), 0, is_flat)
    first = vector(mix(~first_is_y, cosine, is_floor), mix(first_is_y, sine, is_floor))
    second = vector(-sine * is_floor, cosine * is_floor, ~is_floor)
    return Chart(*(vector(dot(part, first), dot(part, second)) for part in (place, across, upward)))


def facing_chart(rest: Vector, across: Vector, upward: Vector) -> Chart:
    """The same for a rest position. Walls all have height as their second coordinate."""
    return flattened_chart(rest, across, upward, lift(0))


@function
def moved_on(place: Vector, across: Vector, upward: Vector, pixels: Vector) -> Vector:
    return place + across * pixels.x + upward * pixels.y


def redrawn(frame: Frame, chart: Chart, scaled: Callable[[Vector], Vector] = lift) -> Chart:
    """A chart of rest positions, moved as the frame's own pixels are when the drawing boils.

    For a chart that is smaller than the frame, `scaled` brings the move to its size.
    """
    if frame.wander is None:
        return chart
    moved = moved_on(*chart, scaled(frame.wander))
    return chart._replace(place=switch(frame.boil, chart.place, moved))


def screen_chart(frame: Frame) -> Chart:
    pixel = 1 / frame.height
    return Chart(frame.place(lift(1)), vector(pixel, 0), vector(0, pixel))


def camera_rays(frame: Frame) -> Chart:
    upward = frame.camera_up / frame.height
    across = frame.camera_right * length(upward)
    place = frame.place(frame.height)
    return Chart(frame.camera_forward + across * place.x + upward * place.y, across, upward)


def camera_chart(frame: Frame) -> Chart:
    return sky_chart(*camera_rays(frame))


def quick_chart(frame: Frame, place: Vector) -> Chart:
    """From two samples, but wrong on the pixel before a silhouette, which a mark can afford."""

    def change(axis: Vector) -> Vector:
        way = (dot(frame.size - frame.pixel, axis) > 1.5) * 2 - 1  # The last pixel looks back.
        return (sample(place, axis * way) - place) * way

    return Chart(place, change(AXES[0]) * (1 / frame.pixel_aspect), change(AXES[1]))


@function
def smaller_change(before: Vector, place: Vector, after: Vector) -> Vector:
    """The change toward the neighbour that is on the same surface, and inside the frame."""
    ahead, behind = after - place, place - before
    # Dividing by zero gives zero, so a side beyond the border is never the nearer.
    return mix(behind, ahead, 1 / dot(ahead, ahead) > 0.5 / dot(behind, behind))


def exact_chart(frame: Frame, place: Vector) -> Chart:
    """From four samples, and right up to a silhouette."""
    across, upward = (
        smaller_change(sample(place, -way), place, sample(place, way)) for way in AXES
    )
    return Chart(place, across * (1 / frame.pixel_aspect), upward)


def lacks_rest(frame: Frame) -> Scalar:
    # An engine with no position to give, such as Workbench, leaves zero.
    return is_sky(frame) | (dot(frame.rest, frame.rest) < 1e-20)


def surface_chart(frame: Frame, charted: Callable[[Frame, Vector], Chart] = quick_chart) -> Chart:
    on_surface = redrawn(frame, facing_chart(*charted(frame, frame.rest)))
    pairs = zip(on_surface, camera_chart(frame), strict=True)
    return Chart(*(mix(surface, sky, lacks_rest(frame)) for surface, sky in pairs))
