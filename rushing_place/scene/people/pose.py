"""A pose of the mannequin, and the ways to make one from another.

Points and directions are in the figure's own space, where it faces -Y with its left along +X.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import atan2, degrees, hypot, radians, sqrt
from typing import Self

import numpy as np
from mathutils import Euler, Matrix, Quaternion, Vector

from ...errors import unknown
from .shapes import Point
from .skeleton import ACROSS, BODY, BONES, FORWARD, LEG_REACH, SIDES, UP

RELAXED, CUPPED, FIST = 0.2, 0.42, 1.0  # grips
# How closed each finger is in a relaxed hand, and round a cup.
_CLOSING = {
    "index": (0.2, 0.465),
    "middle": (0.24, 0.515),
    "ring": (0.28, 0.495),
    "little": (0.31, 0.405),
}
_GROUNDED = 0.12  # an ankle below this is on the floor


def turn(pitch: float = 0, roll: float = 0, yaw: float = 0) -> Quaternion:
    """In degrees. Pitch tips a head or a toe forwards and down, and swings a hanging limb back.

    Roll leans a head to the figure's left, and yaw turns it to its left.
    """
    return Euler((radians(pitch), radians(roll), radians(yaw))).to_quaternion()


def aimed(up: Vector, across: Vector) -> Quaternion:
    """The turn that takes Z along `up`, and X as near to `across` as it can."""
    z = up.normalized()
    y = z.cross(across)
    y = (y if y.length > 1e-6 else z.orthogonal()).normalized()
    return Matrix([y.cross(z)[:], y[:], z[:]]).transposed().to_quaternion()


def grasp(side: str) -> Vector:
    """The middle of what a hand holds, in the rest pose."""
    return BONES[f"hand.{side}"].head + Vector((-0.05 * SIDES[side], 0, -0.085))


def sign_of(side: str) -> int:
    if side not in SIDES:
        raise unknown("side", side, SIDES)
    return SIDES[side]


@dataclass(frozen=True)
class Pose:
    """The hips' place, each bone's rotation in the figure's space, and each hand's grip."""

    hips: Vector = field(default_factory=lambda: BONES["hips"].head.copy())
    turns: Mapping[str, Quaternion] = field(default_factory=lambda: dict.fromkeys(BODY, turn()))
    grips: Mapping[str, float] = field(default_factory=lambda: dict.fromkeys(SIDES, RELAXED))

    def joint(self, bone: str) -> Vector:
        """Where a bone's head is."""
        parent = BONES[bone].parent
        return self.point(parent, BONES[bone].head) if parent else self.hips

    def point(self, bone: str, rest: Point) -> Vector:
        """Where a point of the rest pose is carried by a bone."""
        return self.joint(bone) + self.whole_turn(bone) @ (Vector(rest[:]) - BONES[bone].head)

    def whole_turn(self, bone: str) -> Quaternion:
        if bone in BODY:
            return self.turns[bone]
        return self.whole_turn(str(BONES[bone].parent)) @ self.own_turn(bone)

    def own_turn(self, bone: str) -> Quaternion:
        """A bone's rotation relative to its parent."""
        if bone not in BODY:
            return curl(bone, self.grips[bone[-1]])
        parent = BONES[bone].parent
        return self.turns[parent].inverted() @ self.turns[bone] if parent else self.turns[bone]

    def with_turns(self, turns: Mapping[str, Quaternion]) -> Self:
        """Set bones' rotations in the figure's space. Their children follow."""
        changed: dict[str, Quaternion] = {}
        for name, bone in BODY.items():
            if name in turns:
                changed[name] = turns[name]
            elif bone.parent in changed:
                changed[name] = changed[bone.parent] @ self.own_turn(name)
        return replace(self, turns={**self.turns, **changed})

    def bent(self, bone: str, pitch: float = 0, roll: float = 0, yaw: float = 0) -> Self:
        """Turn a bone further, about the figure's axes, as `turn` describes."""
        if bone not in BODY:
            raise unknown("bone", bone, BODY)
        return self.with_turns({bone: turn(pitch, roll, yaw) @ self.turns[bone]})

    def moved(self, offset: Point) -> Self:
        """Move the whole body, feet and all."""
        return replace(self, hips=self.hips + Vector(offset[:]))

    def gripping(self, side: str, grip: float) -> Self:
        """Close a hand: 0 is flat, `CUPPED` fits a cup, and 1 is a fist."""
        sign_of(side)
        return replace(self, grips={**self.grips, side: grip})

    def reaching(
        self,
        side: str,
        point: Point,
        *,
        thumb: Point | None = None,
        fingers: Point | None = None,
        elbow: Point | None = None,
    ) -> Self:
        """Put a hand's grasp on a point, or as near as the arm goes.

        `thumb`, `fingers` and `elbow` are directions: of the hand's thumb edge (the top of what
        it holds), of its open fingers, and of the elbow. Without them the wrist stays straight.
        """
        sign, hand = sign_of(side), f"hand.{side}"
        limb = f"upper_arm.{side}", f"forearm.{side}"
        chest = self.turns["chest"]
        pole = Vector(elbow[:]) if elbow else chest @ Vector((0.5 * sign, 0.5, -1))
        wrist = Vector(point[:])
        for _ in range(10):  # The wrist's place and the hand's turn depend on each other.
            pose = self._limb_to(*limb, wrist, pole, facing=-1)
            turned = pose.turns[limb[1]]
            up = -Vector(fingers[:]) if fingers else turned @ UP
            edge = Vector(thumb[:]).normalized() if thumb else turned @ FORWARD
            if thumb and not fingers:
                up -= up.project(edge)
            turned = aimed(up, up.cross(edge))
            wrist = Vector(point[:]) - turned @ (grasp(side) - BONES[hand].head)
        # It is the forearm that twists, so a watch turns with the hand.
        forearm = aimed(pose.turns[limb[1]] @ UP, turned @ ACROSS)
        return pose.with_turns({limb[1]: forearm, hand: turned})

    def stepping(
        self, side: str, ankle: Point, foot: Quaternion | None = None, hinge: Vector | None = None
    ) -> Self:
        """Put an ankle on a point, with the foot flat unless it is given a turn.

        The knee bends about `hinge`, which is otherwise between the hips' axis and the foot's.
        """
        foot = foot or turn(yaw=6 * sign_of(side))
        hinge = hinge or self.turns["hips"] @ ACROSS + foot @ ACROSS
        pole = (Vector(ankle[:]) - self.joint(f"thigh.{side}")).cross(hinge)
        pose = self._limb_to(f"thigh.{side}", f"shin.{side}", Vector(ankle[:]), pole, facing=1)
        return pose.with_turns({f"foot.{side}": foot})

    def standing_on(
        self,
        feet: Mapping[str, tuple[Vector, Quaternion]],
        hinges: Mapping[str, Vector] | None = None,
    ) -> Self:
        """Give each side its ankle and foot, lowering the hips if a leg is too short."""
        drop = 0.0
        for side, (ankle, _) in feet.items():
            span = self.joint(f"thigh.{side}") - ankle
            if span.length > LEG_REACH:
                drop = max(drop, span.z - sqrt(max(0.1, LEG_REACH**2 - span.xy.length_squared)))
        pose = self.moved((0, 0, -drop))
        for side, (ankle, foot) in feet.items():
            pose = pose.stepping(side, ankle, foot, hinges[side] if hinges else None)
        return pose

    def shifted(self, offset: Point) -> Self:
        """Move the hips and leave the feet where they are."""
        feet = {side: (self.joint(f"foot.{side}"), self.turns[f"foot.{side}"]) for side in SIDES}
        return self.moved(offset).standing_on(feet)

    def looking_at(self, point: Point) -> Self:
        gaze = Vector(point[:]) - self.point("head", (0, 0, 1.69))
        pitch, yaw = atan2(-gaze.z, hypot(gaze.x, gaze.y)), atan2(gaze.x, -gaze.y)
        head = turn(degrees(pitch), 0, degrees(yaw))
        return self.with_turns({"neck": self.turns["chest"].slerp(head, 0.5), "head": head})

    def blend(self, other: "Pose", amount: float) -> "Pose":
        """From this pose at 0 to the other at 1. Feet that both have on the floor stay on it."""
        amount = min(1, max(0, amount))
        turns: dict[str, Quaternion] = {}
        for name, bone in BODY.items():
            own = self.own_turn(name).slerp(other.own_turn(name), amount)
            turns[name] = turns[bone.parent] @ own if bone.parent else own
        grips = {
            side: grip + (other.grips[side] - grip) * amount for side, grip in self.grips.items()
        }
        pose = Pose(self.hips.lerp(other.hips, amount), turns, grips)
        for side in SIDES:
            foot = f"foot.{side}"
            first, second = self.joint(foot), other.joint(foot)
            ankle = first.lerp(second, amount)
            is_planted = max(first.z, second.z) < _GROUNDED or (first - second).length < 1e-3
            if is_planted and (ankle - pose.joint(foot)).length > 1e-5:
                flat = self.turns[foot].slerp(other.turns[foot], amount)
                pose = pose.stepping(side, ankle, flat, turns[f"thigh.{side}"] @ ACROSS)
        return pose

    def _limb_to(self, upper: str, lower: str, end: Vector, pole: Vector, facing: int) -> Self:
        """`facing` is 1 for a knee, which points forwards, and -1 for an elbow."""
        root, first, second = self.joint(upper), BONES[upper].length, BONES[lower].length
        along = (end - root).normalized()
        span = min(max((end - root).length, 0.05), first + second)
        outwards = (pole - pole.project(along)).normalized()
        to_joint = (first**2 - second**2 + span**2) / (2 * span)
        joint = along * to_joint + outwards * sqrt(max(0, first**2 - to_joint**2))
        hinge = outwards.cross(along) * facing
        turns = {upper: aimed(-joint, hinge), lower: aimed(joint - along * span, hinge)}
        return self.with_turns(turns)


def curl(digit: str, grip: float) -> Quaternion:
    """The turn of one bone of a finger or a thumb."""
    name, joint, sign = digit[:-4], int(digit[-3]) - 1, SIDES[digit[-1]]
    if name != "thumb":
        closed = float(np.interp(grip, (0, RELAXED, CUPPED, FIST), (0, *_CLOSING[name], 1)))
        return turn(roll=sign * (80 * closed**0.45, 96, 70)[joint] * closed)
    across, closing = min(1, grip / CUPPED) ** 2, max(0, grip - CUPPED) / (1 - CUPPED)
    if joint == 0:
        return turn(roll=sign * (66 * across - 44 * closing), yaw=-sign * 22 * across)
    return turn(34 * closing + 8 * across, -sign * 9 * across * (1 - closing))
