"""The plain meshes of the lakeside camp: land, hills, a tent, stones and logs."""

import math
import random
from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Material, Object
from mathutils import Color, Vector, noise

from .rendering import Triple

_ROCKS = [  # place and size
    (3.6, 1.6, 0.5), (4.3, 1.1, 0.25), (6.6, 5.5, 0.9), (7.8, 5, 0.4), (1.5, 9, 0.55),
    (4.6, -3.2, 0.4), (-4.6, -3.4, 0.55), (-3.8, -3.7, 0.25), (14.5, 24.5, 1),
]  # fmt: skip


def ground(x: float, y: float, above: float = 0) -> Vector:
    """A point on the land. The lake's surface is at 0."""
    wander = noise.noise(Vector((x, y, 3)) * 0.3)
    near = 2.9 - 0.8 * x - 0.45 * y + wander * 1.5
    island = 4 - math.hypot((x - 20) * 0.6, y - 27) + wander
    far = (y - 78 + 9 * math.sin(x * 0.07)) * 0.5
    inland = max(near, island, far)
    return Vector(
        (x, y, max(-3, inland * 0.2) if inland < 0 else 0.4 * math.tanh(inland / 2))
    ) + Vector((0, 0, above))


def linear(colour: str) -> tuple[float, ...]:
    shown = Color([part / 255 for part in bytes.fromhex(colour[1:])])
    return (*shown.from_srgb_to_scene_linear()[:], 1)


def matt(colour: str, glow: str = "#000000") -> Material:
    material = bpy.data.materials.new(colour)
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = linear(colour)
    inputs["Emission Color"].default_value = linear(glow)
    inputs["Emission Strength"].default_value = 1
    inputs["Specular IOR Level"].default_value, inputs["Roughness"].default_value = 0, 1
    material.cycles.emission_sampling = "NONE"
    return material


def build_set() -> tuple[Object, list[Object], Object]:
    """The land, the objects on it, and a patch of the far bank for trees to stand on."""
    for distance, height, colour in (
        (230, 44, "#b87f98"),
        (170, 25, "#86679a"),
        (120, 11, "#5c548c"),
    ):
        _hills(distance, height, colour)
    bpy.ops.mesh.primitive_plane_add(size=1, location=(0, 93, 0))
    far_bank = bpy.context.object
    far_bank.scale, far_bank.hide_render = (130, 8, 1), True
    return _land(), [*_stones(), *_logs(), _tent(), _grass()], far_bank


def _mesh(
    name: str,
    points: Sequence[Triple],
    faces: Sequence[Sequence[int]],
    material: Material | None = None,
) -> Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    obj = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(obj)
    if material:
        mesh.materials.append(material)
    return obj


def _grid(rows: int, columns: int) -> list[tuple[int, ...]]:
    corners = (row * columns + each for row in range(rows - 1) for each in range(columns - 1))
    return [(each, each + 1, each + columns + 1, each + columns) for each in corners]


def _land() -> Object:
    steps = np.sinh(np.linspace(-3.8, 3.8, 190)) * 5  # close together by the fire
    points = [ground(x, y) for y in steps for x in steps]
    land = _mesh("Land", points, _grid(len(steps), len(steps)))
    land.data.shade_smooth()
    colours = land.data.color_attributes.new("Colour", "FLOAT_COLOR", "POINT")
    land.data.color_attributes.default_color_name = colours.name
    for point, each in zip(points, colours.data, strict=True):
        worn = max(0, 1 - point.xy.length / 3.2)
        green = np.clip((point.z - 0.27 - worn * 0.3 + noise.noise(point * 1.5) * 0.09) * 30, 0, 1)
        each.color = np.array(linear("#d2b184")) * (1 - green) + np.array(linear("#7a9a58")) * green
    return land


def _hills(distance: float, height: float, colour: str) -> None:
    across = np.linspace(-distance, distance, 160)
    tops = [
        height
        * (0.35 + abs(x / distance - 0.17) * 1.3)
        * (1 + 0.5 * noise.fractal(Vector((x / distance * 5, distance, 0)), 1, 2, 4))
        for x in across
    ]
    points = [(x, distance, -1) for x in across] + [
        (x, distance, z) for x, z in zip(across, tops, strict=True)
    ]
    _mesh(
        "Hills", points, _grid(2, len(across)), matt("#000000", glow=colour)
    ).visible_shadow = False


def _stones() -> list[Object]:
    chance, stone, made = random.Random(2), matt("#938c98"), []
    turns = np.linspace(0, math.tau, 11, endpoint=False)
    for x, y, size in _ROCKS + [(math.cos(t) * 0.62, math.sin(t) * 0.62, 0.15) for t in turns]:
        bpy.ops.mesh.primitive_ico_sphere_add(
            subdivisions=2, radius=size, location=(x, y, max(0, ground(x, y).z))
        )
        for vertex in bpy.context.object.data.vertices:
            vertex.co *= chance.uniform(0.86, 1.14)
        bpy.context.object.scale.z = 0.75
        bpy.context.object.data.materials.append(stone)
        made.append(bpy.context.object)
    return made


def _logs() -> list[Object]:
    wood, made = matt("#7a5238"), []
    logs: list[tuple[Vector, Triple, float, float]] = [
        (ground(-1.37, 0.55, 0.17), (0, 90, 62), 0.21, 1.7),
        (ground(1.9, -1.7, 0.1), (0, 0, 0), 0.26, 0.55),
    ]
    for turn in range(10, 360, 72):
        place = ground(
            math.cos(math.radians(turn)) * 0.27, math.sin(math.radians(turn)) * 0.27, 0.1
        )
        logs.append((place, (0, -68, turn), 0.055, 0.55))
    for place in (ground(-2.75, -0.23, 1.97), ground(-5.65, 0.83, 1.97)):  # the tent's poles
        logs += [(place + Vector((-0.24, -0.66, -0.88)), (-35.5, 0, -20), 0.035, 3.2)]
        logs += [(place + Vector((0.24, 0.66, -0.88)), (35.5, 0, -20), 0.035, 3.2)]
    for place, degrees, radius, length in logs:
        bpy.ops.mesh.primitive_cylinder_add(
            vertices=10,
            radius=radius,
            depth=length,
            location=place,
            rotation=[math.radians(each) for each in degrees],
        )
        bpy.context.object.data.materials.append(wood)
        made.append(bpy.context.object)
    return made


def _grass() -> Object:
    chance, points = random.Random(5), []
    for _ in range(520):
        root = ground(chance.uniform(-8, 3), chance.uniform(-5, 4))
        if root.z > 0.3 and root.xy.length > 2.9 and math.dist(root[:2], (-4.2, 0.3)) > 1.9:
            for lean in np.linspace(-0.5, 0.5, 5) + chance.uniform(-0.2, 0.2):
                tip = Vector((lean, chance.uniform(-0.3, 0.3), 1)) * chance.uniform(0.15, 0.4)
                foot = root + Vector((lean * 0.1, lean * 0.05, -0.01))
                points += [foot + Vector((side, 0, 0)) for side in (-0.025, 0.025)] + [foot + tip]
    return _mesh("Grass", points, np.arange(len(points)).reshape(-1, 3).tolist(), matt("#a9bd68"))


def _tent() -> Object:
    points = [(x, y, z) for x in (-1.5, 1.5) for y, z in ((-1.5, 0), (0, 2.1), (1.5, 0))]
    faces = [(0, 3, 4, 1), (1, 4, 5, 2), (0, 1, 2), (5, 4, 3)]
    tent = _mesh("Tent", points, faces, matt("#e0a860", glow="#74401e"))
    tent.location, tent.rotation_euler.z = ground(-4.2, 0.3, -0.05), math.radians(-20)
    bpy.ops.object.light_add(type="POINT", location=ground(-3.5, -0.45, 1.1))
    bpy.context.object.data.energy, bpy.context.object.data.color = 45, (1, 0.7, 0.4)
    return tent
