"""The tower's great clock. The city sees its face, and the office lies behind it."""

from collections.abc import Mapping
from math import cos, sin, tau

from bpy.types import Collection, Material, Object
from mathutils import Matrix

from ...scene.people.keying import key_values
from ...scene.people.shapes import Point, Shapes, steps

CENTRE = 0.68  # the share of the radius that lies inside the numerals
_NUMERALS = ("XII", "I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI")
# Each letter's width, and where its strokes begin and end across it.
_LETTERS = {
    "I": (0.045, [(0.5, 0.5)]),
    "V": (0.1, [(0.5, 0.15), (0.5, 0.85)]),
    "X": (0.1, [(0.15, 0.85), (0.85, 0.15)]),
}


def add_clock(
    collection: Collection, iron: Material, hands: Material, hours: Mapping[int, float]
) -> Object:
    """Open ironwork of radius 1 that faces -Y, and shows these hours on these frames."""
    shapes = Shapes()
    for radii in ((0.985, 1.06), (0.925, 0.94), (CENTRE - 0.015, CENTRE + 0.015)):
        ring(shapes, iron, radii)
    for minute in range(60):
        shapes.placement = Matrix.Rotation(tau * minute / 60, 4, "Y")
        _stroke(shapes, iron, (0, 0.93), (0, 0.99), 0.006 if minute % 5 else 0.02)
        if minute % 5 == 0:
            _numeral(shapes, iron, _NUMERALS[minute // 5])
    clock = shapes.to_object("Clock", collection)
    for name, length, half_width, period in (("Hour", 0.55, 0.04, 12), ("Minute", 0.88, 0.026, 1)):
        shapes = Shapes()
        edge = [(0.7, -0.12), (0.4, -0.05), (0.5, 0.6), (1.4, 0.74), (0.1, 1)]
        shapes.loft(
            hands,
            [[(x * half_width * side, -0.03, z * length) for x, z in edge] for side in (-1, 1)],
            solid=False,
        )
        ring(shapes, hands, (0, 0.045), -0.035)
        hand = shapes.to_object(f"{name} Hand", collection)
        hand.parent, hand.location.y = clock, -0.01 * (period == 1)
        turns = [(0, tau * hour / period, 0) for hour in hours.values()]
        key_values(hand, "rotation_euler", list(hours), turns)
    return clock


def ring(shapes: Shapes, material: Material, radii: tuple[float, float], y: float = 0) -> None:
    """A flat ring about the Y axis."""
    shapes.loft(material, [circle(radius, y) for radius in radii], solid=False)


def circle(radius: float, y: float) -> list[Point]:
    return [(radius * sin(angle), y, radius * cos(angle)) for angle in steps(0, tau, 72)]


def _numeral(shapes: Shapes, iron: Material, letters: str) -> None:
    left = -sum(_LETTERS[letter][0] for letter in letters) / 2
    for letter in letters:
        width, strokes = _LETTERS[letter]
        for foot, head in strokes:
            _stroke(shapes, iron, (left + foot * width, 0.72), (left + head * width, 0.9), 0.013)
        left += width


def _stroke(shapes: Shapes, iron: Material, foot: Point, head: Point, half_width: float) -> None:
    corners = [(foot, -1), (foot, 1), (head, 1), (head, -1)]
    shapes.polygon(iron, [(end[0] + side * half_width, -0.005, end[1]) for end, side in corners])
