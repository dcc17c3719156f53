"""A faceless shop-window mannequin on an armature, and what it wears and holds."""

from collections.abc import Iterable

import bpy
from bpy.types import Collection, Material, Object
from mathutils import Matrix, Vector

from ...blender.names import RP_PIECE
from ...blender.objects import placement
from ...errors import UserError, unknown
from .body import add_body
from .gestures import standing
from .keying import set_pose
from .materials import plain_material
from .pose import grasp, sign_of, turn
from .shapes import Point, Shapes, oval
from .skeleton import BONES, HEIGHT, add_armature, applied_transform
from .wardrobe import WARDROBE

_PIECE_MATERIALS = {"briefcase": "Leather", "backpack": "Leather", "watch": "Leather"}
_PIECE_MATERIALS |= {"watch_dial": "Paper", "tie": "Ribbon"}


def add_mannequin(
    collection: Collection,
    name: str = "Mannequin",
    *,
    height: float = HEIGHT,
    shell: Material | None = None,
    joints: Material | None = None,
    outfit: Iterable[str] = (),
) -> Object:
    """Add a standing figure, and return its armature."""
    pieces = [_checked(piece) for piece in outfit]
    if not 0.01 <= height <= 10_000:
        raise UserError(f"A mannequin's height must be from 0.01 to 10,000, not {height:g}.")
    shapes, shell = Shapes(), shell or plain_material("Plastic")
    add_body(shapes, shell, joints or shell)
    rig = add_armature(name, collection)
    rig.scale = (height / HEIGHT,) * 3
    _skin(shapes.to_object(f"{name} Body", collection), rig)
    set_pose(rig, standing())
    for piece in pieces:
        wear(rig, piece)
    return rig


def wear(rig: Object, piece: str, material: Material | None = None) -> Object:
    """Put on a piece from the wardrobe, as an object of its own."""
    shapes = Shapes()
    WARDROBE[_checked(piece)](shapes, material or piece_material(piece))
    name = f"{rig.name} {piece.replace('_', ' ').title()}"
    garment = shapes.to_object(name, rig.users_collection[0])
    garment[RP_PIECE] = piece
    garment.data.transform(applied_transform(rig))
    _skin(garment, rig)
    return garment


def toggle_piece(rig: Object, piece: str) -> None:
    if garment := worn(rig).get(piece):
        shapes, mesh = Shapes(), garment.data
        WARDROBE[_checked(piece)](shapes, piece_material(piece))
        if isinstance(mesh, bpy.types.Mesh) and len(mesh.vertices) > len(shapes.points):
            raise UserError(
                f"{garment.name!r} has been joined or added to. Separate or delete it yourself."
            )
        bpy.data.objects.remove(garment)
    else:
        wear(rig, piece)


def worn(rig: Object) -> dict[str, Object]:
    return {child[RP_PIECE]: child for child in rig.children if child.get(RP_PIECE)}


def piece_material(piece: str, clothes: str = "Clothes") -> Material:
    return plain_material(_PIECE_MATERIALS.get(piece, clothes))


def attach(rig: Object, prop: Object, bone: str, rest: Matrix) -> None:
    """Make an object follow a bone. `rest` is its place on the figure in the rest pose."""
    if bone not in BONES:
        raise unknown("bone", bone, BONES)
    own = rig.data.bones[bone]
    prop.parent, prop.parent_type, prop.parent_bone = rig, "BONE", bone
    # Blender hangs a child from the bone's tail.
    tail = own.matrix_local @ Matrix.Translation((0, own.length, 0))
    prop.matrix_parent_inverse = tail.inverted() @ applied_transform(rig)
    prop.matrix_basis = rest @ Matrix.Diagonal(prop.scale.to_4d()[:])


def hold(rig: Object, prop: Object, side: str = "R") -> None:
    """Put an object's origin in a hand's grasp, with its top towards the thumb."""
    upright = turn(90) @ turn(yaw=90 - 90 * sign_of(side))
    attach(rig, prop, f"hand.{side}", Matrix.LocRotScale(grasp(side)[:], upright, None))


def add_cup(collection: Collection, material: Material | None = None) -> Object:
    """A beaker that fits the hand, with its origin 5 cm above its base."""
    shapes = Shapes()
    profile = [(-0.05, 0.028), (-0.046, 0.031), (0.06, 0.04), (0.062, 0.0385), (0.06, 0.037)]
    rings = [oval((0, 0, z), radius, radius, 28) for z, radius in [*profile, (-0.04, 0.028)]]
    shapes.loft(material or plain_material("Paper"), rings)
    return shapes.to_object("Cup", collection)


def own_point(rig: Object, point: Point) -> Vector:
    """A point of the world in the figure's own space, as poses want it."""
    return (placement(rig) @ applied_transform(rig)).inverted() @ Vector(point[:])


def _checked(piece: str) -> str:
    if piece not in WARDROBE:
        raise unknown("piece of clothing", piece, WARDROBE)
    return piece


def _skin(obj: Object, rig: Object) -> None:
    obj.parent = rig
    obj.modifiers.new("Armature", "ARMATURE").object = rig
