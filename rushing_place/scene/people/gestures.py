"""Poses to start from, and gestures to lay over any pose.

A gesture's `amount` runs from 0, no change, to 1.
"""

from mathutils import Vector

from .pose import CUPPED, Pose, sign_of, turn
from .shapes import Point
from .skeleton import BONES, SIDES

_ANKLE = BONES["foot.L"].head.z


def standing() -> Pose:
    pose = Pose()
    for side, sign in SIDES.items():
        pose = pose.bent(f"upper_arm.{side}", 4, -6 * sign).bent(f"forearm.{side}", -14, 2 * sign)
        pose = pose.standing_on({side: (Vector((0.1 * sign, 0, _ANKLE)), turn(yaw=6 * sign))})
    return pose


def sitting(seat: float = 0.45) -> Pose:
    """On a seat of this height, centred 0.42 m behind the feet, which are as in `standing`."""
    pose = standing()
    pose = pose.shifted(Vector((0, 0.42, seat + 0.085)) - pose.hips).bent("spine", 6)
    for side, sign in SIDES.items():
        lap = pose.point(f"thigh.{side}", (0.1 * sign, -0.06, 0.66))
        pose = pose.reaching(side, lap, thumb=(-sign, 0, 0.2), elbow=(0.4 * sign, 1, -0.3))
    return pose


def hanging() -> Pose:
    """Limp in the air, as if lifted by the chest. Key the armature's place to raise and spin it."""
    pose = Pose().bent("spine", -10).bent("chest", -14).bent("neck", -10).bent("head", -18, 8)
    for side, sign in SIDES.items():
        pose = pose.bent(f"upper_arm.{side}", 25, -sign * 62 - 22).bent(f"forearm.{side}", -20)
        pose = pose.bent(f"thigh.{side}", -8 - 16 * sign, -5 * sign)
        pose = pose.bent(f"shin.{side}", 42 + 22 * sign).bent(f"foot.{side}", 42)
    return pose


def check_watch(pose: Pose, amount: float = 1) -> Pose:
    """Raise the right wrist and look down at it."""
    place = pose.joint("neck") + Vector((0.05, -0.36, -0.23))
    raised = pose.reaching("R", place, thumb=(0.2, 0.75, -0.6), elbow=(-1, 0, -0.9))
    return pose.blend(raised.gripping("R", 0.7).looking_at(raised.joint("hand.R")), amount)


def hold_cup(pose: Pose, point: Point, amount: float = 1, side: str = "R") -> Pose:
    """Close a hand round an upright cup whose middle is at the point."""
    return pose.blend(pose.reaching(side, point, thumb=(0, 0, 1)).gripping(side, CUPPED), amount)


def drink(pose: Pose, amount: float = 1, side: str = "R") -> Pose:
    """Tip a held cup to where the mouth would be."""
    sign, tipped = sign_of(side), pose.bent("head", -8)
    head = tipped.turns["head"]
    tipped = tipped.reaching(
        side,
        tipped.point("head", (0, -0.165, 1.592)),
        thumb=head @ Vector((0, 0.55, 0.83)),
        fingers=head @ Vector((-sign * 0.6, -0.6, 0.45)),
        elbow=(0.4 * sign, 0, -1),
    )
    return pose.blend(tipped.gripping(side, CUPPED), amount)


def hold_strap(pose: Pose, point: Point, amount: float = 1, side: str = "R") -> Pose:
    """Hang on to a handle overhead."""
    sign = sign_of(side)
    raised = pose.bent(f"shoulder.{side}", roll=-12 * sign)
    raised = raised.reaching(side, point, thumb=(-0.5 * sign, 1, 0), elbow=(sign, -0.8, -0.5))
    return pose.blend(raised.gripping(side, 0.85), amount)


def cower(pose: Pose, amount: float = 1) -> Pose:
    """Shrink: head down, shoulders up, knees bent, and hands drawn in."""
    small = pose.shifted((0, 0.06, -0.07)).bent("spine", 10).bent("chest", 16)
    small = small.bent("neck", 16).bent("head", 12)
    for side, sign in SIDES.items():
        small = small.bent(f"shoulder.{side}", 0, -16 * sign, -20 * sign)
        place = small.point("chest", (0.02 * sign, -0.2, 1.27 + 0.035 * sign))
        small = small.reaching(side, place, elbow=(0.4 * sign, 0.3, -1)).gripping(side, 0.7)
    return pose.blend(small, amount)
