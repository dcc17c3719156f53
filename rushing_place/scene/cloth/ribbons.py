"""Ribbons: each is pinned in a coil on a character, and has a long end that floats round it."""

from math import tau

import numpy as np
from bpy.types import Collection, Object, Scene
from numpy.typing import NDArray

from ...blender.names import RP_LAST_ROW, RP_ROW
from ...blender.rigs import rig_of
from ...errors import UserError
from ..library import node_group
from ..people.attributes import store
from ..people.materials import plain_material
from .baking import PINS, add_cloth, bake, check_frames
from .coils import Limb, coil, find_limbs
from .strips import add_smoothing, add_strips

MOST_RIBBONS = 30
_LOOSE_ROWS = 70
_GUIDING = 0.12  # the pin weight that draws a loose end back to its spiral


def add_ribbons(
    scene: Scene,
    character: Object,
    count: int = 5,
    *,
    width: float = 0.035,
    reach: float = 0.5,
    collection: Collection | None = None,
) -> Object:
    """Wrap an object, or the armature that moves it, and bake the ribbons to its animation.

    Their width, and how far their ends float from it, are shares of the character's height.
    """
    if not 1 <= count <= MOST_RIBBONS:
        raise UserError(f"There can be from 1 to {MOST_RIBBONS} ribbons, not {count}.")
    if not (0.002 <= width <= 0.2 and 0.1 <= reach <= 3):
        raise UserError("Ribbons' width must be from 0.002 to 0.2, and their reach from 0.1 to 3.")
    check_frames(scene)
    character = rig_of(character) or character
    group, limbs = node_group("winding"), find_limbs(character)
    skin = np.concatenate([limb.skin for limb in limbs])
    height = np.ptp(skin, axis=0).max()
    grids, weights = [], []
    for number in range(count):
        layer, limb = number // len(limbs), limbs[number % len(limbs)]
        wound, shares, knots = coil(limb, width * height, number * 0.382, layer)
        loose = _loose_end(wound, limbs[0], reach * height, number)
        grids.append(np.concatenate([loose, wound]))
        weights.append(_weights(limb, limbs[0], shares, knots))
    ribbons = add_strips(collection or scene.collection, "Ribbons", grids, plain_material("Ribbon"))
    ribbons.parent = character
    store(ribbons.data, RP_ROW, np.concatenate([np.arange(len(each)).repeat(2) for each in grids]))
    store(
        ribbons.data,
        RP_LAST_ROW,
        np.concatenate([[len(each) - 1] * each[..., 0].size for each in grids]),
    )
    _weigh(ribbons, weights)
    if limbs[0].bones:
        ribbons.modifiers.new("Armature", "ARMATURE").object = character
    add_cloth(scene, ribbons, stiffness=2, gravity=0.05)
    ribbons.modifiers.new("Winding", "NODES").node_group = group
    add_smoothing(ribbons)
    bake(scene, ribbons)
    return ribbons


def _loose_end(
    wound: NDArray[np.floating], trunk: Limb, reach: float, number: int
) -> NDArray[np.floating]:
    """A spiral that opens out from the start of a coil, round the trunk. Its tip comes first."""
    start, heading = wound[0].mean(axis=0), wound[0].mean(axis=0) - wound[1].mean(axis=0)
    centre, up = trunk.joints.mean(axis=0), trunk.joints[0] - trunk.joints[-1]
    up /= np.linalg.norm(up)
    level = (start - centre) @ up
    outwards = start - centre - level * up
    radius = np.linalg.norm(outwards)
    outwards /= radius
    along = np.linspace(1, 0, _LOOSE_ROWS, endpoint=False)[:, None]
    angles = along * tau * (0.85 + 0.1 * (number % 3))
    circle = outwards * np.cos(angles) + np.cross(up, outwards) * np.sin(angles)
    radii = radius + reach * (0.75 + 0.25 * np.cos(number * 2.4)) * np.sin(along * tau / 4) ** 0.9
    rise = reach * (0.9 + 0.35 * np.sin(number * 2.4)) * along**1.3
    line = centre + circle * radii + up * (level + rise)
    line += heading * _LOOSE_ROWS * along * (1 - along) ** 14
    side = wound[0, 1] - wound[0, 0]
    tangents = np.gradient(line, axis=0)
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
    twist = along * tau * 0.7
    sides = side * np.cos(twist) + np.cross(tangents, side) * np.sin(twist)
    sides -= tangents * (sides * tangents).sum(axis=1, keepdims=True)
    sides *= np.linalg.norm(side) / np.linalg.norm(sides, axis=1, keepdims=True)
    return np.stack([line - sides / 2, line + sides / 2], 1)


def _weights(
    limb: Limb, trunk: Limb, shares: NDArray[np.floating], knots: NDArray[np.floating]
) -> dict[str, NDArray[np.floating]]:
    """For each vertex group, the weight of each row."""
    along = np.linspace(1, 0, _LOOSE_ROWS, endpoint=False)
    weights = {PINS: np.concatenate([_GUIDING * np.clip(along * 4, 0, 1), np.ones(len(shares))])}
    # The loose end is led by the hips, and not by a limb that would whip it about.
    led = np.concatenate([np.clip(along * 2.5, 0, 1), np.zeros(len(shares))])
    shares = np.concatenate([np.full(_LOOSE_ROWS, shares[0]), shares])
    passed = [1, *(np.clip((shares - knot) / 0.08 + 0.5, 0, 1) for knot in knots[1:-1]), 0]
    for index, bone in enumerate(limb.bones):
        weights[bone] = (passed[index] - passed[index + 1]) * (1 - led)
    for hips in trunk.bones[-1:]:
        weights[hips] = weights.get(hips, 0) + led
    return weights


def _weigh(ribbons: Object, weights: list[dict[str, NDArray[np.floating]]]) -> None:
    first = 0
    for ribbon in weights:
        for name, rows in ribbon.items():
            group = ribbons.vertex_groups.get(name) or ribbons.vertex_groups.new(name=name)
            for row in np.flatnonzero(rows).tolist():
                group.add([first + 2 * row, first + 2 * row + 1], rows[row], "REPLACE")
        first += 2 * len(ribbon[PINS])
