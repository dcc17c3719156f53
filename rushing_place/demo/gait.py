"""Walk and run cycles, worked out from where the feet meet the ground.

A pose depends on distance covered, counted in strides, and not on time. So a figure that moves
one `stride` for each cycle keeps its feet planted at any pace.
"""

from dataclasses import dataclass
from functools import cache
from math import cos, pi, radians, sin, sqrt, tau
from typing import cast

from mathutils import Euler, Matrix, Quaternion, Vector

from .skeleton import BONES, SIDES, Pose

FORWARD = Vector((0, -1, 0))
HEEL = Vector((0, 0.05, 0))
BALL = Vector((0, BONES["toe.L"].head.y, 0))
ANKLE = Vector((0, 0, BONES["foot.L"].head.z))
LEG_REACH = 0.995 * (BONES["thigh.L"].length + BONES["shin.L"].length)
HALF_TRACK = 0.065


@dataclass(frozen=True)
class Gait:
    """Lengths are in metres and angles in degrees."""

    stride: float  # covered in two steps
    stance: float  # the share of a cycle for which each foot is on the ground
    landing: float  # how far ahead of the hips a foot is planted
    heel_strike: float
    push_off: float
    foot_lift: float
    bounce: float  # the rise of the hips over a planted foot: a runner sinks instead
    lean: float
    arm_swing: float
    elbow_bend: float


# fmt: off
WALK = Gait(stride=1.66, stance=0.55, landing=0.39, heel_strike=24, push_off=58, foot_lift=0.06,
            bounce=0.027, lean=13, arm_swing=30, elbow_bend=32)
RUN = Gait(stride=2.7, stance=0.3, landing=0.27, heel_strike=8, push_off=60, foot_lift=0.27,
           bounce=-0.03, lean=21, arm_swing=56, elbow_bend=88)
# fmt: on


def turn(pitch: float = 0, roll: float = 0, yaw: float = 0) -> Quaternion:
    """In degrees. Pitch tips a head or a toe forwards and down, and swings a hanging limb back."""
    return Euler((radians(pitch), radians(roll), radians(yaw))).to_quaternion()


def ease(value: float, start: float, end: float) -> float:
    share = min(1, max(0, (value - start) / (end - start)))
    return share * share * (3 - 2 * share)


def stride_pose(gait: Gait, phase: float, *, carrying: bool = False) -> Pose:
    """The pose `phase` strides after the left heel lands. The left hand may be carrying a case."""
    pose = _trunk(gait, phase)
    pose.hips.z += _hip_height(gait)
    for side, sign in SIDES.items():
        own_phase = _phase_of(side, phase)
        ankle, pitch, toe_pitch = _foot(gait, own_phase)
        ankle.x = sign * HALF_TRACK
        reach(pose, f"thigh.{side}", f"shin.{side}", ankle, pole=FORWARD)
        pose.turns[f"foot.{side}"] = turn(pitch)
        pose.turns[f"toe.{side}"] = turn(toe_pitch)
        _swing_arm(pose, gait, side, own_phase, laden=carrying and side == "L")
    return pose


def reach(pose: Pose, upper: str, lower: str, target: Vector, pole: Vector) -> None:
    """Bend a limb so that it ends on the target, with its knee or elbow pointing along `pole`."""
    root = pose.joint(upper)
    span = target - root
    along = span.normalized()
    outwards = (pole - pole.project(along)).normalized()
    # Knees point forwards and elbows back.
    facing = outwards if upper.startswith("thigh") else -outwards
    hinge = cast(Vector, facing.cross(along))
    first, second = BONES[upper].length, BONES[lower].length
    to_joint = (first**2 - second**2 + span.length_squared) / (2 * span.length)
    aside = sqrt(max(0, first**2 - to_joint**2))
    joint = root + along * to_joint + outwards * aside
    for name, rise in ((upper, root - joint), (lower, joint - target)):
        rise.normalize()
        axes = [hinge, cast(Vector, rise.cross(hinge)), rise]
        pose.turns[name] = Matrix([axis[:] for axis in axes]).transposed().to_quaternion()


def _phase_of(side: str, phase: float) -> float:
    return (phase + (0.5 if side == "R" else 0)) % 1


def _swing(gait: Gait, phase: float) -> float:
    """From 1, when the legs are widest apart with this one in front, to -1."""
    return cos(tau * (phase + 0.57 - gait.stance))


def _trunk(gait: Gait, phase: float) -> Pose:
    over_left = tau * (phase - gait.stance / 2)
    twist = _swing(gait, phase)
    nod = cos(2 * over_left)
    return Pose(
        Vector((0.014 * cos(over_left), 0, gait.bounce * nod)),
        {
            "hips": turn(gait.lean * 0.6, -2.5 * cos(over_left), -8 * twist),
            "chest": turn(gait.lean - nod, 1.5 * cos(over_left), 0.2 * gait.arm_swing * twist),
            "neck": turn(gait.lean + 6),
            "head": turn(gait.lean * 0.3 + nod, 0, 2 * twist),
        },
    )


@cache
def _hip_height(gait: Gait) -> float:
    """As high as the hips can ride with the foot still in reach all through the cycle."""
    limits = []
    for step in range(100):
        hip = _trunk(gait, step / 100).joint("thigh.L")
        ankle = _foot(gait, step / 100)[0]
        level_gap = (hip.x - HALF_TRACK) ** 2 + (hip.y - ankle.y) ** 2
        limits.append(ankle.z + sqrt(LEG_REACH**2 - level_gap) - hip.z)
    return min(limits)


def _foot(gait: Gait, phase: float) -> tuple[Vector, float, float]:
    """The ankle's position, and the pitch of the foot and of its toes."""
    if phase <= gait.stance:
        ankle, pitch = _planted_foot(gait, phase)
        return ankle, pitch, min(0, pitch)
    swing = (phase - gait.stance) / (1 - gait.stance)
    ankle = _planted_foot(gait, gait.stance)[0].lerp(_planted_foot(gait, 0)[0], ease(swing, 0, 1))
    # The foot leaves the ground and meets it again travelling backwards, as the ground does.
    drift = 0.5 * gait.stride * (1 - gait.stance)
    ankle -= FORWARD * drift * swing * (1 - swing) * (1 - 2 * swing)
    ankle.z += gait.foot_lift * sin(pi * swing**0.7)
    pitch = gait.push_off - (gait.push_off + gait.heel_strike) * ease(swing, 0.05, 0.9)
    pitch += 450 * gait.foot_lift**2 * sin(pi * min(1, swing * 1.4))
    return ankle, pitch, pitch - gait.push_off * (1 - ease(swing, 0, 0.55))


def _planted_foot(gait: Gait, phase: float) -> tuple[Vector, float]:
    """The foot rocks down on its heel, lies flat, then peels up on its ball."""
    progress = phase / gait.stance
    peel = max(0, progress - 0.45) / 0.55
    pitch = gait.push_off * peel**1.7 - gait.heel_strike * (1 - ease(progress, -0.1, 0.22))
    pivot = BALL if pitch > 0 else HEEL
    footprint = FORWARD * (gait.landing - gait.stride * phase)
    return footprint + pivot + turn(pitch) @ (ANKLE - pivot), pitch


def _swing_arm(pose: Pose, gait: Gait, side: str, phase: float, *, laden: bool) -> None:
    back = _swing(gait, phase)
    trailing = _swing(gait, phase - 0.08)
    if laden:
        shoulder, elbow, spread = 16 + 0.6 * gait.arm_swing * back, 16 - 6 * trailing, 10
    else:
        shoulder, elbow, spread = 8 + gait.arm_swing * back, gait.elbow_bend - 16 * trailing, 7
    outwards = -SIDES[side] * spread
    pose.turns[f"upper_arm.{side}"] = turn(shoulder, outwards)
    pose.turns[f"forearm.{side}"] = turn(shoulder - elbow, outwards / 2)
    wrist = 14 * trailing if laden else shoulder - elbow + 10 * trailing
    pose.turns[f"hand.{side}"] = turn(wrist, outwards / 2)
