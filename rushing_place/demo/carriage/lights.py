"""The tunnel's lights. The car stands still, and they fly past it."""

from math import pi, sin
from random import Random
from typing import cast

import bpy
from bpy.types import Object, PointLight, Scene

from ...scene.people.keying import key_values
from ...scene.people.shapes import Shapes, Span
from ..stage import FPS
from .palette import Palette

SPEED = 11.0  # in metres a second, slow enough for the eye to follow
_LAMP_EVERY = 20  # frames


def add_streaks(take: Scene, palette: Palette, heights: list[Span], count: int) -> None:
    """Lights as a long exposure shows them, in bands of these heights, on the lead's side."""
    shapes, chance = Shapes(), Random(2)
    for _ in range(count):
        y, z = chance.uniform(-_travel(take) - 8, 12), chance.uniform(*chance.choice(heights))
        length, half = chance.uniform(1, 3.2), chance.choice((0.014, 0.022, 0.036))
        widest = y + 0.8 * length
        diamond = [(y, z), (widest, z + half), (y + length, z), (widest, z - half)]
        shapes.polygon(palette.streak, [(1.9, *corner) for corner in diamond])
    _fly_past(take, shapes.to_object("Streaks", take.collection))


def add_gallery(take: Scene, palette: Palette) -> None:
    """A lit wall between pillars on the far side, against which the passengers are black."""
    shapes = Shapes()
    for y in range(-round(_travel(take)) - 9, 28, 3):
        shapes.box(palette.gallery, (-2.1, -2), (y, y + 2.6), (0.2, 2.4))
    _fly_past(take, shapes.to_object("Gallery", take.collection))


def add_passing_lamp(take: Scene, watts: float) -> None:
    """One light plays every lamp: it brightens as it passes, and jumps back while it is dark."""
    light = cast(PointLight, bpy.data.lights.new("Passing Lamp", "POINT"))
    light.shadow_soft_size = 0
    lamp = bpy.data.objects.new(light.name, light)
    take.collection.objects.link(lamp)
    frames = range(take.frame_start, take.frame_end + 1)
    shares = [frame % _LAMP_EVERY / _LAMP_EVERY for frame in frames]
    run = SPEED * _LAMP_EVERY / FPS
    key_values(lamp, "location", frames, [(3.2, run * (share - 0.6), 1.9) for share in shares])
    key_values(light, "energy", frames, [[watts * sin(pi * share)] for share in shares])


def _travel(take: Scene) -> float:
    return SPEED * (take.frame_end - take.frame_start) / FPS


def _fly_past(take: Scene, lights: Object) -> None:
    lights.visible_shadow = lights.visible_diffuse = False
    ends = [(0, 0, 0), (0, _travel(take), 0)]
    key_values(lights, "location", (take.frame_start, take.frame_end), ends)
