"""Steam from the pot, and the coffee that the lead spills. Each is in one take only."""

from math import cos, pi, sin, tau
from random import Random

from bpy.types import Scene
from mathutils import Vector

from ...scene.people.keying import key_values
from ...scene.people.shapes import Point, Shapes, oval, steps
from ..stage import FPS, add_collection
from .furniture import POT
from .palette import Palette

_FALL = Vector((0, 0, -6))  # gentler than gravity, so that the drops hang long enough to be seen


def add_steam(take: Scene, palette: Palette) -> None:
    """A tapering corkscrew, which seems to rise as it turns."""
    shapes, rings = Shapes(), []
    for share in steps(0, 1, 40):
        swing, angle, radius = 0.008 + 0.04 * share, 11 * share, 0.001 + 0.012 * sin(pi * share)
        centre = swing * cos(angle), swing * sin(angle), 0.38 * share
        rings.append(oval(centre, radius, radius, 8))
    shapes.loft(palette.paper, rings)
    steam = shapes.to_object("Steam", take.collection)
    steam.location = (POT[0] + 0.09, POT[1], POT[2] + 0.21)
    turns = [(0, 0, 0), (0, 0, -1.5 * tau)]
    key_values(steam, "rotation_euler", (take.frame_start, take.frame_end), turns)


def add_splash(take: Scene, palette: Palette, rim: Point, first: int) -> None:
    """Drops that leave the cup's rim on this frame."""
    collection, chance = add_collection(take, "Splash"), Random(3)
    frames = range(first - 1, take.frame_end + 1)
    times = [(frame - first) / FPS for frame in frames]
    for _ in range(12):
        shapes, radius = Shapes(), chance.uniform(0.005, 0.014)
        shapes.capsule(palette.coffee, (0, 0, 0), (0, 0, -3 * radius), radius, 0.002, sides=12)
        drop = shapes.to_object("Drop", collection)
        speed = Vector(
            (chance.uniform(-0.2, 0.2), chance.uniform(-0.4, 0.3), chance.uniform(1, 2.2))
        )
        places = [Vector(rim[:]) + (speed + _FALL * time / 2) * time for time in times]
        aims = [(speed + _FALL * time).to_track_quat("Z", "Y") for time in times]
        key_values(drop, "location", frames, places)
        key_values(drop, "rotation_euler", frames, [aim.to_euler() for aim in aims])
        key_values(drop, "scale", frames[:2], [(0, 0, 0), (1, 1, 1)])
