"""How far planted feet move."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeVar

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from rushing_place.blender.names import RP_PART
from rushing_place.scene.people.crowd_parts import CROWD_BONES
from rushing_place.scene.people.skeleton import BONES

from .slide import Array

Foot = TypeVar("Foot", int, str)

GROUNDED = 1e-4  # metres: the ball of a foot that is lower than this is on the floor
_TOES = {CROWD_BONES.index(name): BONES[name].head for name in ("toe.L", "toe.R")}


def crowd_balls(crowd: Object) -> dict[int, Vector]:
    """The ball of each foot in a crowd, in the world, by the identity that a render gives it."""
    geometry = crowd.evaluated_get(bpy.context.evaluated_depsgraph_get()).evaluated_geometry()
    codes = [
        mesh.attributes[RP_PART].data[0].value if (mesh := getattr(part, "mesh", None)) else -1
        for part in geometry.instance_references()
    ]
    cloud = geometry.instances_pointcloud().attributes
    rows = zip(
        *(cloud[name].data for name in ("id", ".reference_index", "instance_transform")),
        strict=True,
    )
    return {
        identity.value: crowd.matrix_world @ transform.value @ _TOES[codes[part.value]]
        for identity, part, transform in rows
        if codes[part.value] in _TOES
    }


def mannequin_balls(rig: Object) -> dict[str, Vector]:
    return {name: rig.matrix_world @ rig.pose.bones[name].head for name in ("toe.L", "toe.R")}


def track(
    scene: Scene,
    frames: Iterable[int],
    balls: Callable[[Object], dict[Foot, Vector]],
    figure: Object,
) -> list[dict[Foot, Vector]]:
    found = []
    for frame in frames:
        scene.frame_set(frame)
        found.append(balls(figure))
    return found


def slides(tracks: list[dict[Foot, Vector]]) -> Array:
    """The distance that each foot moves between two frames on both of which it is planted."""
    return np.array(
        [
            (now[foot] - before[foot]).length
            for before, now in pairwise(tracks)
            for foot in before.keys() & now.keys()
            if max(before[foot].z, now[foot].z) < GROUNDED
        ]
    )
