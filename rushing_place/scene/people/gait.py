"""How a body moves at any pace, from standing through a walk to a run.

A phase counts strides, from the moment that the hips pass over a footprint. Lengths are in
metres and angles in degrees. The formulas take numbers or node sockets, so that a keyed
mannequin and a crowd move alike.
"""

import math
from functools import cached_property
from typing import Any, NamedTuple

from .skeleton import BONES

HALF_TRACK = 0.07
MAX_PACE = 8.0
_HEEL, _BALL = 0.05, BONES["toe.L"].head.y
_ANKLE = BONES["foot.L"].head.z

Angles = tuple[Any, Any, Any]  # pitch, roll and yaw


def ramp(value: Any, start: Any, end: Any) -> Any:
    """From 0 at `start` to 1 at `end`, and level outside them."""
    if hasattr(value, "map_range"):
        return value.map_range(start, end, 0.0, 1.0)
    return min(1, max(0, (value - start) / (end - start)))


def ease(value: Any, start: Any, end: Any) -> Any:
    """The same, starting and stopping gently."""
    if hasattr(value, "map_range"):
        return value.map_range(start, end, 0.0, 1.0, interpolation_type="SMOOTHSTEP")
    share = ramp(value, start, end)
    return share * share * (3 - 2 * share)


def _mix(share: Any, first: Any, second: Any) -> Any:
    return first + (second - first) * share


def _sin(angle: Any) -> Any:
    return angle.sin() if hasattr(angle, "sin") else math.sin(angle)


def _wave(cycles: Any, peak: float) -> Any:
    return _sin((cycles + (0.25 - peak)) * math.tau)


def stride_length(pace: Any) -> Any:
    """The ground covered in two steps."""
    return 0.12 + 1.06 * pace**0.6


class Step(NamedTuple):
    """A foot, relative to a place that it carries from one footprint to the next."""

    footprint: Any  # the phase of the one that it is on or has just left
    carried: Any  # how far the place is towards the next, from 0 to 1
    ankle: tuple[Any, Any, Any]
    pitch: Any
    toe_pitch: Any


class Gait:
    def __init__(self, pace: Any) -> None:
        self.pace = pace
        self.effort = ramp(pace, 0, 2)
        self.running = ease(pace, 2, 2.8)

    @cached_property
    def _lead(self) -> Any:
        """For how much of a stride a foot is down before the hips pass over it."""
        return _mix(self.running, 0.235, 0.11)

    @cached_property
    def _arm_swing(self) -> Any:
        return _mix(self.running, 29 * self.effort, 46)

    def step(self, phase: Any) -> Step:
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

    def hips(self, phase: Any) -> tuple[Any, Any, Any]:
        """A walker vaults over each planted foot, and a runner sinks onto it."""
        over = _wave(phase * 2, 0.06)
        landing = stride_length(self.pace) * self._lead
        sink = _mix(self.running, 0.003 + landing**2 * (0.28 - 0.17 * over), 0.045 + 0.03 * over)
        return 0.016 * self.effort * _wave(phase, 0.03), 0, BONES["hips"].head.z - sink

    def trunk(self, phase: Any) -> tuple[Angles, Angles]:
        """The chest and the head."""
        lean = _mix(self.running, 10 * self.effort**2, 17)
        twist = _wave(phase, -0.24) * self._arm_swing
        roll = 1.2 * self.effort * _wave(phase, 0.03)
        return (lean, roll, 0.2 * twist), (lean * 0.4, 0, 0.05 * twist)

    def pelvis(self, phase: float) -> Angles:
        sway, twist = -2.5 * _wave(phase, 0.03), -7 * _wave(phase, -0.24)
        return 3 * self.effort, sway * self.effort, twist * self.effort

    def arm(self, phase: Any, sign: Any, laden: Any) -> tuple[Angles, Angles]:
        """The upper arm and the forearm, from the phase of the foot on the same side."""
        shoulder = 3 + 5 * self.effort + self._arm_swing * _wave(phase, -0.24) * (1 - 0.5 * laden)
        bend = _mix(self.running, 12 + 18 * self.effort, 90)
        elbow = (bend - 15 * self.effort * _wave(phase, -0.16)) * (1 - 0.7 * laden)
        outwards = sign * (-7 - 4 * laden)
        return (shoulder, outwards, 0), (shoulder - elbow, outwards * 0.5, 0)
