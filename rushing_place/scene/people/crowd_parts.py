"""The mesh that a crowd is made from: the body and each garment, in a rigid part for each bone."""

from collections import Counter

import numpy as np
from bpy.types import Collection, Object
from mathutils import Vector

from ...blender.names import RP_PART, RP_REST
from .attributes import store
from .body import add_body
from .mannequin import piece_material
from .materials import plain_material
from .pose import Pose
from .shapes import Shapes, Skin
from .skeleton import BONES, DIGITS, SIDES
from .wardrobe import WARDROBE

LIMBS = ("thigh", "shin", "foot", "toe", "upper_arm", "forearm")
CROWD_BONES = ("hips", "head", *(f"{limb}.{side}" for side in SIDES for limb in LIMBS))
PIECES = ("body", "coat", "jacket", "trousers", "hat", "briefcase", "backpack")
_DETAIL = 0.7
_HANDS = Pose(grips={"L": 0.7, "R": 0.45})


def add_parts(collection: Collection, name: str) -> Object:
    shapes, parts = Shapes(_DETAIL), []
    for number, piece in enumerate(PIECES):
        done = len(shapes.solids)
        if piece == "body":
            add_body(shapes, plain_material("Plastic"), plain_material("Plastic"))
        else:
            WARDROBE[piece](shapes, piece_material(piece, "Crowd Clothes"))
        for indices, skin in shapes.solids[done:]:
            bone = _main_bone(skin, [shapes.points[index] for index in indices])
            for index in indices if bone in DIGITS else ():
                shapes.points[index] = _HANDS.point(bone, shapes.points[index])
            while bone not in CROWD_BONES:
                bone = str(BONES[bone].parent)
            parts += [number * len(CROWD_BONES) + CROWD_BONES.index(bone)] * len(indices)
    shapes.solids.clear()  # The parts are rigid, so the mesh needs no vertex groups.
    obj = shapes.to_object(name, collection)
    obj.data.attributes.new(RP_PART, "INT", "POINT").data.foreach_set("value", parts)
    store(obj.data, RP_REST, np.array(shapes.points))
    return obj


def _main_bone(skin: Skin, points: list[Vector]) -> str:
    if not callable(skin):
        return str(skin)
    weights: Counter[str] = Counter()
    for point in points[::7]:
        weights.update(skin(point))
    return weights.most_common(1)[0][0]
