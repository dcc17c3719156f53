"""The lead at the table, facing the window, with the cup in one hand and the watch on the other."""

from math import radians

from bpy.types import Collection
from mathutils import Vector

from ...scene.people.gestures import drink, hold_cup, sitting
from ...scene.people.keying import key_poses
from ...scene.people.mannequin import add_cup, hold
from ...scene.people.materials import plain_material
from ...scene.people.pose import Pose
from ...scene.people.skeleton import SIDES
from ..lead import add_lead, reading_watch
from .furniture import TABLE, TABLE_TOP

JOLT = 98  # the frame on which the lead starts
_CUP_DOWN = (0.2, -0.02, TABLE_TOP + 0.05)
_CUP_ASIDE = (0.3, 0.12, 0.95)
_CUP_JERKED = (0.34, 0.1, 1.06)
_CUP_UP = (0.2, 0.04, 0.97)


def add_breakfast(collection: Collection) -> Vector:
    """Returns where the cup's rim is at the jolt."""
    lead = add_lead(collection, briefcase=False)
    lead.location, lead.rotation_euler.z = (TABLE[0] + 0.28, TABLE[1], 0), radians(-90)
    hold(lead, add_cup(collection, plain_material("Ribbon")), "L")
    key_poses(lead, _acting())
    return lead.matrix_basis @ Vector(_CUP_JERKED) + Vector((0, 0, 0.06))


def _at_table(lean: float, cup: tuple[float, float, float], rise: float = 0) -> Pose:
    pose = sitting().shifted((0, 0, rise)).bent("spine", lean / 2).bent("chest", lean / 2)
    pose = pose.reaching("R", (-0.2, 0, TABLE_TOP - 0.01), thumb=(1, 0, 0), elbow=(-1, 0.5, -0.6))
    return hold_cup(pose, cup, side="L")


def _acting() -> dict[int, Pose]:
    sleepy = _at_table(20, _CUP_DOWN).bent("neck", 14).bent("head", 12)
    sipping = drink(_at_table(0, _CUP_UP), side="L")
    draining = drink(_at_table(-8, _CUP_UP).bent("head", -12), side="L")
    content = _at_table(-4, _CUP_UP).bent("head", -8)
    glancing = reading_watch(_at_table(2, _CUP_ASIDE))
    peering = (
        reading_watch(_at_table(14, _CUP_ASIDE), distance=0.28).bent("neck", 8).bent("head", 0, 10)
    )
    startled = reading_watch(_at_table(-20, _CUP_JERKED), distance=0.42).looking_at((0.3, -2, 1.6))
    for side, sign in SIDES.items():
        startled = startled.bent(f"shoulder.{side}", 0, -12 * sign)
    gathering = _at_table(24, _CUP_DOWN).looking_at((2, -1, 1.2))
    leaving = _at_table(34, _CUP_DOWN, rise=0.24).looking_at((2, -0.5, 1.5))
    return {
        **{1: sleepy, 7: sleepy, 29: sipping, 44: draining, 50: draining, 66: content},
        **{77: glancing, 82: glancing, 90: peering, 94: peering, JOLT: startled, 105: startled},
        **{112: gathering, 122: leaving},
    }
