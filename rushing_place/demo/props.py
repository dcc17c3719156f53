"""Shapes and objects that several sets use."""

from math import cos, pi, sin, tau
from typing import cast

import bpy
from bpy.types import Collection, Material, Object, TextCurve
from mathutils import Matrix

from ..scene.people.keying import key_values
from ..scene.people.shapes import Point, Shapes, Span, oval, steps
from .stage import FPS


def lathe(shapes: Shapes, material: Material, foot: Point, profile: list[Span]) -> None:
    """A round, upright solid. Its profile is of heights above the foot, and radii."""
    x, y, z = foot[:]
    shapes.loft(material, [oval((x, y, z + up), radius, radius, 28) for up, radius in profile])


def rounded_rectangle(across: Span, up: Span, radius: float) -> list[Span]:
    left, right, low, high = across[0] + radius, across[1] - radius, up[0] + radius, up[1] - radius
    return [
        (u + radius * cos(angle), v + radius * sin(angle))
        for quarter, (u, v) in enumerate([(right, high), (left, high), (left, low), (right, low)])
        for angle in steps(quarter * pi / 2, (quarter + 1) * pi / 2, 8)
    ]


def add_lettering(
    collection: Collection, material: Material, words: str, at: Point, size: float
) -> Object:
    """Upright bold capitals that face -Y."""
    text = cast(TextCurve, bpy.data.curves.new(words.title(), "FONT"))
    text.body, text.size, text.offset = words, size, size * 0.018
    text.align_x, text.align_y = "CENTER", "CENTER"
    text.space_character, text.resolution_u = 1.1, 3
    text.materials.append(material)
    obj = bpy.data.objects.new(text.name, text)
    obj.location, obj.rotation_euler = at[:], (pi / 2, 0, 0)
    obj.visible_shadow = False
    collection.objects.link(obj)
    return obj


def add_clock(
    collection: Collection, ink: Material, paper: Material, hour: float, frames: range
) -> Object:
    """A ticking clock of radius 1 that faces -Y."""
    shapes = Shapes()
    shapes.rod(ink, (0, 0, 0), (0, 0.3, 0), 1.14, sides=48)
    shapes.rod(paper, (0, -0.01, 0), (0, 0, 0), 0.98, sides=48)
    for mark in range(12):
        _radial_bar(shapes, ink, mark / 12, (0.68 if mark % 3 == 0 else 0.75, 0.9), 0.04)
    _radial_bar(shapes, ink, hour / 12, (-0.14, 0.52), 0.06, y=-0.02)
    _radial_bar(shapes, ink, hour, (-0.18, 0.78), 0.042, y=-0.025)
    clock = shapes.to_object("Clock", collection)

    shapes = Shapes()
    _radial_bar(shapes, ink, 0, (-0.25, 0.72), 0.016, y=-0.03)
    hand = shapes.to_object("Second Hand", collection)
    hand.parent = clock
    ticks = [(0, tau * (21 + 2 * frame // FPS / 2) / 60, 0) for frame in frames]
    key_values(hand, "rotation_euler", frames, ticks)
    clock.visible_shadow = hand.visible_shadow = False
    return clock


def _radial_bar(
    shapes: Shapes, ink: Material, turns: float, radii: Span, half_width: float, y: float = -0.015
) -> None:
    """A flat mark on the clock's face, which outlines leave alone."""
    shapes.placement = Matrix.Rotation(tau * turns, 4, "Y")
    inner, outer = radii
    corners = [(-half_width, inner), (half_width, inner), (half_width, outer), (-half_width, outer)]
    shapes.polygon(ink, [(x, y, z) for x, z in corners])
