"""An ordinary shot for the manual: plain materials, one sun, and nothing done for any look."""

from functools import cache
from math import pi, sin, tau
from random import Random

import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Matrix

from rushing_place.demo.cameras import View, add_camera
from rushing_place.demo.props import lathe
from rushing_place.scene.people.keying import key_values
from rushing_place.scene.people.shapes import Shapes, steps
from scripts.testbed.rendering import linear, set_engine

FRAMES = range(1, 37)
_WALLS = "#e9b44c", "#d9654b", "#f1e4c8", "#5f9ea8", "#e89a8a", "#7d9c62", "#f0d08a"
_ROOFS = "#a8452f", "#4d5566", "#b9603a"
_WHITE, _GLASS, _WOOD, _DARK, _RED = "#f4f1e8", "#3d5872", "#94653c", "#23252c", "#cf3a2c"
_QUAY, _QUAY_TOP = 7, 1.2


@cache
def _paint(code: str) -> Material:
    material = bpy.data.materials.new(code)
    surface = material.node_tree.nodes["Principled BSDF"].inputs
    surface["Base Color"].default_value = (*linear(np.array([*bytes.fromhex(code[1:])]) / 255), 1)
    surface["Roughness"].default_value = 0.7
    return material


def _house(shapes: Shapes, index: int, random: Random) -> None:
    """Three metres wide, with its gable to the water."""
    floors, wall = random.choice((2, 2, 3)), _paint(_WALLS[index % len(_WALLS)])
    eaves, white = floors * 1.7 + random.uniform(0.1, 0.6), _paint(_WHITE)
    gable = [(-1.5, 0), (1.5, 0), (1.5, eaves), (0, eaves + 1.6), (-1.5, eaves)]
    shapes.loft(wall, [[(x, y, z) for x, z in gable] for y in (0, 5)])
    for side in (-1, 1):
        slope = [(0, 1.58), (side * 1.7, -0.23), (side * 1.7, -0.05), (0, 1.78)]
        rings = [[(x, y, eaves + z) for x, z in slope] for y in (-0.3, 5.2)]
        shapes.loft(_paint(_ROOFS[index % len(_ROOFS)]), rings)
    shapes.box(wall, (0.5, 1), (1.2, 1.8), (eaves, eaves + 2.1))
    windows = [(x, floor * 1.7 + 0.6) for floor in range(floors) for x in (-0.7, 0.7)]
    for x, z in [*windows[1:], (0, eaves - 0.05)]:
        shapes.box(white, (x - 0.38, x + 0.38), (-0.06, 0), (z - 0.07, z + 0.92))
        shapes.box(white, (x - 0.45, x + 0.45), (-0.2, 0), (z - 0.15, z - 0.07))
        for left in (x - 0.3, x + 0.03):
            shapes.box(_paint(_GLASS), (left, left + 0.27), (-0.07, 0), (z, z + 0.84))
    shapes.box(_paint(_WOOD), (-1.1, -0.3), (-0.08, 0), (0, 1.5))


def _quay(shapes: Shapes, random: Random) -> None:
    shapes.box(_paint("#b3a78f"), (-24, 7), (_QUAY, 22), (-1, _QUAY_TOP - 0.2))
    for x in np.arange(-24, 7, 1.24):
        top = _QUAY_TOP + random.uniform(-0.03, 0.03)
        shapes.box(_paint("#d3c8b0"), (x, x + 1.2), (_QUAY - 0.15, 22), (_QUAY_TOP - 0.25, top))
    for x in np.arange(-22, 7.5, 2.4):
        shapes.rod(_paint(_WOOD), (x, _QUAY - 0.3, -1), (x, _QUAY - 0.3, _QUAY_TOP + 0.5), 0.15)
    for x, y in ((1.6, 12), (2.6, 10)):
        shapes.rod(_paint(_WOOD), (x, y, _QUAY_TOP), (x, y, 3.6), 0.16)
        for _ in range(26):
            clump = [middle + random.gauss(0, 0.6) for middle in (x, y, 4.3)]
            shapes.ball(
                _paint(random.choice(("#5b9444", "#74a84c"))), clump, random.uniform(0.4, 0.7)
            )


def _lighthouse(shapes: Shapes, random: Random) -> None:
    for _ in range(22):
        rock = random.gauss(0, 2), random.gauss(0, 1.2), -0.3
        shapes.ball(_paint("#8c8680"), rock, random.uniform(0.8, 1.6))
    for band in range(5):
        profile = [(up * 1.5, 1.35 - up * 0.1) for up in (band, band + 1)]
        lathe(shapes, _paint(_RED if band % 2 else _WHITE), (0, 0, 0.5), profile)
    lathe(shapes, _paint(_DARK), (0, 0, 8), [(0, 1.25), (0.2, 1.25)])
    lathe(shapes, _paint("#f7e08a"), (0, 0, 8.2), [(0, 0.6), (1, 0.6)])
    lathe(shapes, _paint(_RED), (0, 0, 9.2), [(0, 0.95), (0.9, 0.02)])


def _boat(shapes: Shapes) -> None:
    """Its bow is toward +X."""

    def rib(along: float, low: float, high: float, swell: float = 0) -> list[tuple[float, ...]]:
        beam = 1.15 * (1 - max(along, 0) ** 2.6) * (1 - min(along, 0) ** 2 * 0.25) + 0.04 + swell
        sheer = 0.85 + 0.6 * (along + 0.25) ** 2 * 0.6
        corners = (-1, low), (-1, high), (1, high), (1, low)
        return [
            (along * (2.5 + up * 0.45), side * beam * (0.72 + up * 0.28), up * sheer)
            for side, up in corners
        ]

    for code, low, high, swell in (
        (_DARK, -0.3, 0.16, 0),
        (_RED, 0.16, 0.84, 0),
        (_WHITE, 0.84, 1, 0.06),
    ):
        shapes.loft(_paint(code), [rib(each, low, high, swell) for each in steps(-1, 1, 24)])
    shapes.box(_paint(_WHITE), (-1.5, 0.2), (-0.65, 0.65), (0.8, 2.25))
    shapes.box(_paint("#2f6f9c"), (-1.7, 0.45), (-0.82, 0.82), (2.25, 2.4))
    for x in (-1.3, -0.55):
        shapes.box(_paint(_GLASS), (x, x + 0.55), (-0.67, 0.67), (1.55, 2.05))
    for y in (-0.52, 0.05):
        shapes.box(_paint(_GLASS), (0, 0.22), (y, y + 0.47), (1.55, 2.05))
    lathe(shapes, _paint("#e9b44c"), (-1, 0, 2.4), [(0, 0.24), (0.6, 0.24)])
    lathe(shapes, _paint(_DARK), (-1, 0, 3), [(0, 0.25), (0.18, 0.25)])
    shapes.rod(_paint(_WOOD), (1, 0, 1), (1, 0, 4.3), 0.07)
    shapes.rod(_paint(_WOOD), (1, 0, 1.7), (2.3, 0, 2.9), 0.05)
    for end in ((2.85, 0, 1.4), (-1.6, 0, 2.4)):
        shapes.rod(_paint(_DARK), (1, 0, 4.1), end, 0.014)
    shapes.polygon(_paint(_RED), [(1, 0, 4.3), (1, 0, 3.85), (0.1, 0.1, 4.12)])
    shapes.box(_paint(_WOOD), (-2.6, -1.9), (-0.5, 0.2), (0.9, 1.5))
    for x in (-1.7, -0.6, 0.5):
        shapes.capsule(_paint("#f08a2c"), (x, -1.2, 0.3), (x, -1.24, 0.6), 0.14, 0.14, 12)


def _sea(shapes: Shapes, random: Random) -> None:
    shapes.box(_paint("#3f8fae"), (-900, 900), (-60, 900), (-2, 0))
    for _ in range(150):
        x, y, half = random.uniform(-14, 26), random.uniform(-9, 26), random.uniform(0.25, 0.9)
        ripple = [
            (x + half * sin(turn), y + 0.06 * sin(turn + pi / 2), 0.004)
            for turn in steps(tau, 0, 11)
        ]
        shapes.polygon(_paint("#9fd0dc"), ripple[1:])


def build_harbour() -> tuple[Scene, Object]:
    """Empty the file and build the shot in it. Returns its scene, and the boat. It loops."""
    bpy.ops.wm.read_homefile(use_empty=True)
    _paint.cache_clear()
    scene, random = bpy.context.scene, Random(4)
    for index in range(7):
        _house(shapes := Shapes(), index, random)
        house = shapes.to_object("House", scene.collection)
        house.location = (-0.8 - index * 3.08, 9.5 + random.uniform(-0.3, 0.3), _QUAY_TOP)
    for part, place in ((_quay, (0, 0, 0)), (_sea, (0, 0, 0)), (_lighthouse, (5.5, 36, 0))):
        shapes = Shapes()
        shapes.placement = Matrix.Translation(place)
        part(shapes, random)
        shapes.to_object(part.__name__[1:].title(), scene.collection)
    _boat(shapes := Shapes())
    boat = shapes.to_object("Boat", scene.collection)
    turns = [tau * frame / len(FRAMES) for frame in FRAMES]
    rocking = [(0.07 * sin(turn), 0.04 * sin(turn + 1.5), -0.3) for turn in turns]
    key_values(boat, "rotation_euler", FRAMES, rocking)

    bpy.ops.object.light_add(type="SUN", rotation=(0.95, 0, -0.75))
    bpy.context.object.data.energy = 4
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.33, 0.45, 0.62, 1)
    scene.frame_end = FRAMES[-1]
    add_camera(
        scene, 36, lambda frame: View((5 + 0.5 * sin(turns[frame - 1]), -13, 2.9), (0.2, 0, 2.7))
    )
    set_engine(scene, "CYCLES", 16)
    scene.cycles.max_bounces = 2
    return scene, boat
