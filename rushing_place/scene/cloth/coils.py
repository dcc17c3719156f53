"""Where ribbons lie on a character at rest: coils round its trunk and limbs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import tau

import bpy
import numpy as np
from bpy.types import Object
from numpy.typing import NDArray

from ...errors import UserError
from ..people.anatomy import find_joints
from .baking import character_meshes

_MOST_POINTS = 20_000
_ROWS_A_TURN = 16
# A coil starts where its loose end leaves the body. Each has its joints, and the shares of the
# way through them at which it starts and ends.
_TRUNK = ("neck", "chest", "spine", "hips"), (0.3, 0.98)
_ARM = ("hand", "forearm", "upper_arm"), (0.04, 0.8)
_LEG = ("foot", "shin", "thigh"), (0.06, 0.8)


@dataclass
class Limb:
    joints: NDArray[np.floating]
    bones: list[str]  # one for the stretch between each two joints, or none
    span: tuple[float, float]
    # The points of the character that are nearest to it.
    skin: NDArray[np.floating] = field(default_factory=lambda: np.empty((0, 3)))


def find_limbs(character: Object) -> list[Limb]:
    """The trunk, arms and legs of a person's armature. Anything else is one upright limb."""
    points = _rest_points(character)
    try:
        limbs = _limbs_of(character)
    except UserError:
        low, high = points.min(axis=0), points.max(axis=0)
        ends = np.array([[*(low + high)[:2] / 2, z] for z in (high[2], low[2])])
        return [Limb(ends, [], (0.15, 0.9), points)]
    # Give each point to the nearest limb. The trunk and legs are thick, so they count as nearer.
    gaps = np.array([_gaps(points, limb.joints) for limb in limbs])
    length = np.linalg.norm(limbs[0].joints[0] - limbs[0].joints[-1])
    nearest = (gaps * np.array([[0.45], [1], [1], [0.7], [0.7]])).argmin(axis=0)
    for index, limb in enumerate(limbs):
        limb.skin = points[(nearest == index) & (gaps[index] < length * (0.22 if index else 0.5))]
    return limbs


def coil(
    limb: Limb, width: float, start: float, layer: int
) -> tuple[NDArray[np.floating], NDArray[np.floating], NDArray[np.floating]]:
    """A ribbon wound round a limb, as rows of two points.

    Also returns how far along the limb each row is, and each joint, from 0 to 1.
    """
    lengths = np.linalg.norm(np.diff(limb.joints, axis=0), axis=1)
    knots = np.concatenate([[0], np.cumsum(lengths)]) / lengths.sum()
    axis = (limb.joints[-1] - limb.joints[0]) / np.linalg.norm(limb.joints[-1] - limb.joints[0])
    first = np.cross(axis, np.eye(3)[np.abs(axis).argmin()])
    first /= np.linalg.norm(first)
    turns = np.clip(np.ptp(limb.span) * lengths.sum() / (3.2 * width), 2, 8)
    progress = np.linspace(0, 1, int(turns * _ROWS_A_TURN * (1 if len(lengths) == 2 else 2)))
    shares = limb.span[0] + np.ptp(limb.span) * progress
    angles = (start + turns * progress * (-1) ** layer)[:, None] * tau
    outwards = first * np.cos(angles) + np.cross(axis, first) * np.sin(angles)
    centres = np.column_stack([np.interp(shares, knots, each) for each in limb.joints.T])
    edges = []
    for edge in (centres - axis * width / 2, centres + axis * width / 2):
        # As far out as the skin goes nearby, so that the ribbon bridges hollows as it would.
        supports = [
            _support(limb.skin - at, axis, out, width)
            for at, out in zip(edge, outwards, strict=True)
        ]
        radii = np.convolve(np.pad(supports, 1, "edge"), np.ones(3) / 3, "valid")
        edges.append(edge + outwards * (radii[:, None] * 1.03 + width * (0.08 + 0.06 * layer)))
    return np.stack(edges, 1), shares, knots


def _support(
    offsets: NDArray[np.floating],
    axis: NDArray[np.floating],
    outwards: NDArray[np.floating],
    width: float,
) -> float:
    """How far from the axis a taut ribbon lies in this direction, given the skin's points."""
    if not len(offsets):
        return width
    heights = np.abs(offsets @ axis)
    near = offsets[heights <= max(0.6 * width, 1.05 * heights.min())]
    # The nearest of the planes that touch the outline, along this direction.
    tilts = np.radians([-50, -25, 0, 25, 50])[:, None]
    normals = outwards * np.cos(tilts) + np.cross(axis, outwards) * np.sin(tilts)
    return max(0.2 * width, float(((near @ normals.T).max(axis=0) / np.cos(tilts[:, 0])).min()))


def _limbs_of(character: Object) -> list[Limb]:
    bones = list(character.data.bones) if character.type == "ARMATURE" else []
    parents = [bones.index(bone.parent) if bone.parent else None for bone in bones]
    found = {part: bones[at] for part, at in find_joints([b.name for b in bones], parents).items()}
    limbs = []
    for (parts, span), side in [
        (_TRUNK, ""),
        (_ARM, ".L"),
        (_ARM, ".R"),
        (_LEG, ".L"),
        (_LEG, ".R"),
    ]:
        chain = list(dict.fromkeys(found[part + side] for part in parts))
        joints = np.array([bone.head_local for bone in chain])
        if not np.linalg.norm(joints[0] - joints[-1]):
            raise UserError("A limb has no length.")
        limbs.append(Limb(joints, [bone.name for bone in chain[1:]], span))
    return limbs


def _gaps(points: NDArray[np.floating], joints: NDArray[np.floating]) -> NDArray[np.floating]:
    span = joints[-1] - joints[0]
    along = np.clip((points - joints[0]) @ span / (span @ span), 0, 1)
    return np.linalg.norm(points - joints[0] - along[:, None] * span, axis=1)


def _rest_points(character: Object) -> NDArray[np.floating]:
    """A sample of its meshes' vertices in the rest pose, in the character's own space."""
    found = [np.empty((0, 3))]
    with _at_rest(character):
        graph = bpy.context.evaluated_depsgraph_get()
        for each in character_meshes(character):
            vertices = each.evaluated_get(graph).data.vertices
            local = np.empty((len(vertices), 3), np.float32)
            vertices.foreach_get("co", local.ravel())
            matrix = np.array(character.matrix_world.inverted_safe() @ each.matrix_world)
            found.append(local @ matrix[:3, :3].T + matrix[:3, 3])
    points = np.concatenate(found)
    if not len(points) or not np.ptp(points, axis=0).min() > 0:
        raise UserError(f"{character.name!r} has no solid mesh for ribbons to wrap.")
    return points[:: len(points) // _MOST_POINTS + 1]


@contextmanager
def _at_rest(character: Object) -> Iterator[None]:
    if character.type != "ARMATURE":
        yield
        return
    before, character.data.pose_position = character.data.pose_position, "REST"
    try:
        yield
    finally:
        character.data.pose_position = before
