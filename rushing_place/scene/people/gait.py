"""How a body moves at any pace, from standing through a walk to a run.

A phase counts strides, from the moment that the hips pass over a footprint. Lengths are in
metres and angles in degrees. The formulas take numbers or node sockets, so that a keyed
mannequin and a crowd move alike.
"""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .skeleton import BONES

if TYPE_CHECKING:
    from nodebpy.builder import FloatSocket

HALF_TRACK = 0.07
MAX_PACE = 8.0
_HEEL, _BALL = 0.05, BONES["toe.L"].head.y
_ANKLE = BONES["foot.L"].head.z

Scalar = TypeVar("Scalar", float, "FloatSocket")
_Pace = TypeVar("_Pace", float, "FloatSocket", NDArray[np.floating])
Triple = tuple[Scalar | float, Scalar | float, Scalar | float]
"""X, Y and Z, or pitch, roll and yaw."""


def ramp(value: Scalar, start: Scalar | float, end: Scalar | float) -> Scalar:
    """From 0 at `start` to 1 at `end`, and level outside them."""
    if isinstance(value, float | int | np.number):
        return min(1, max(0, (value - start) / (end - start)))
    return value.map_range(start, end, 0.0, 1.0)


def ease(value: Scalar, start: Scalar | float, end: Scalar | float) -> Scalar:
    """From 0 at `start` to 1 at `end`, starting and stopping gently."""
    if not isinstance(value, float | int | np.number):
        return value.map_range(start, end, 0.0, 1.0, interpolation_type="SMOOTHSTEP")
    share = ramp(value, start, end)
    return share * share * (3 - 2 * share)


def _mix(share: Scalar, first: Scalar | float, second: Scalar | float) -> Scalar:
    return first + (second - first) * share


def _sin(angle: Scalar) -> Scalar:
    return math.sin(angle) if isinstance(angle, float | int | np.number) else angle.sin()


def _wave(cycles: Scalar, peak: float) -> Scalar:
    return _sin((cycles + (0.25 - peak)) * math.tau)


def stride_length(pace: _Pace) -> _Pace:
    """The ground covered in two steps."""
    return 0.12 + 1.06 * pace**0.6


class Step(NamedTuple, Generic[Scalar]):
    """A foot's pose, relative to a point on the ground that slides from footprint to footprint."""

    footprint: Scalar  # the phase of the footprint that it is on or has just left
    carried: Scalar  # how far the point has slid towards the next, from 0 to 1
    ankle: Triple[Scalar]
    pitch: Scalar
    toe_pitch: Scalar


class Gait(Generic[Scalar]):
    def __init__(self, pace: Scalar) -> None:
        self.pace: Scalar = pace
        self.effort: Scalar = ramp(pace, 0, 2)
        self.running: Scalar = ease(pace, 2, 2.8)

    @cached_property
    def _lead(self) -> Scalar:
        """For how much of a stride a foot is down before the hips pass over it."""
        return _mix(self.running, 0.235, 0.11)

    @cached_property
    def _arm_swing(self) -> Scalar:
        return _mix(self.running, 29 * self.effort, 46)

    def step(self, phase: Scalar) -> Step[Scalar]:
        """The foot rocks down on its heel, lies flat, peels up on its ball, and swings."""
        lead, trail = self._lead, _mix(self.running, 0.33, 0.19)
        footprint = (phase + lead) // 1
        since = phase - footprint
        swing = ramp(since, trail, 1 - lead)
        vigour = self.effort**0.6
        peel = 60 * vigour * ramp(since, 0, trail) ** 2
        levelling = ease(swing, 0.05, 0.9)
        rock = levelling + 1 - ease(since, lead * -1, lead * -0.4)
        pitch = peel * (1 - levelling) - _mix(self.running, 22, 8) * vigour * rock
        pitch += 30 * self.running * _sin(ramp(swing, 0, 0.7) * math.pi)
        # The ankle turns about the ball when the toes point down, and otherwise about the heel.
        pivot = _mix(ramp(pitch, -1e-3, 0), _HEEL, _BALL)
        angle = pitch * (math.pi / 180)
        sine, cosine = _sin(angle), _sin(angle + math.pi / 2)
        lift = _mix(self.running, 0.06 * ramp(self.pace, 0, 0.5), 0.24)
        height = _ANKLE * cosine - pivot * sine + lift * _sin(swing**0.7 * math.pi)
        ankle = (0, pivot * (1 - cosine) - _ANKLE * sine, height)
        toe_pitch = pitch - peel * (1 - ease(swing, 0, 0.7))
        return Step(footprint, ease(swing, 0, 1), ankle, pitch, toe_pitch)

    def hips(self, phase: Scalar) -> Triple[Scalar]:
        """A walker vaults over each planted foot, and a runner sinks onto it."""
        over = _wave(phase * 2, 0.06)
        landing = stride_length(self.pace) * self._lead
        sink = _mix(self.running, 0.003 + landing**2 * (0.28 - 0.17 * over), 0.045 + 0.03 * over)
        return 0.016 * self.effort * _wave(phase, 0.03), 0, BONES["hips"].head.z - sink

    def trunk(self, phase: Scalar) -> tuple[Triple[Scalar], Triple[Scalar]]:
        """The chest and the head."""
        lean = _mix(self.running, 10 * self.effort**2, 17)
        twist = _wave(phase, -0.24) * self._arm_swing
        roll = 1.2 * self.effort * _wave(phase, 0.03)
        return (lean, roll, 0.2 * twist), (lean * 0.4, 0, 0.05 * twist)

    def pelvis(self, phase: Scalar) -> Triple[Scalar]:
        sway, twist = -2.5 * _wave(phase, 0.03), -7 * _wave(phase, -0.24)
        return 3 * self.effort, sway * self.effort, twist * self.effort

    def arm(
        self, phase: Scalar, sign: Scalar, laden: Scalar
    ) -> tuple[Triple[Scalar], Triple[Scalar]]:
        """The upper arm and the forearm, from the phase of the foot on the same side."""
        shoulder = 3 + 5 * self.effort + self._arm_swing * _wave(phase, -0.24) * (1 - 0.5 * laden)
        bend = _mix(self.running, 12 + 18 * self.effort, 90)
        elbow = (bend - 15 * self.effort * _wave(phase, -0.16)) * (1 - 0.7 * laden)
        outwards = sign * (-7 - 4 * laden)
        return (shoulder, outwards, 0), (shoulder - elbow, outwards * 0.5, 0)
