"""Stepped modifiers on F-curves, and on the time of NLA strips.

A strip's action has its own time, which may be moved, scaled and repeated, and other strips may
play it too. So the action is left alone. The strip's time is animated, and that curve is stepped.
"""

import math
from typing import NamedTuple

import numpy as np
from bpy.types import FCurve, FModifier, NlaStrip, NlaTrack

from ...blender.envelopes import EnvelopePoint, envelope_points, set_envelope_points
from ...blender.names import STEP_MODIFIER

_FAR = 100_000
_HAIR = 0.02
"""Of a frame. Blender allows the points of an envelope to be little closer."""

Point = tuple[float, float]


class Steps(NamedTuple):
    size: int
    first: int
    """A frame on which a drawing begins, at or before the start of the shot."""
    is_blurred: bool = False
    name: str = STEP_MODIFIER


def own_modifiers(curve: FCurve, kind: str = "") -> list[FModifier]:
    found = [each for each in curve.modifiers if each.name.startswith(STEP_MODIFIER)]
    return [each for each in found if kind in ("", each.type)]


def step_curve(curve: FCurve, steps: Steps) -> None:
    """Modifiers of time act from the last to the first, so this comes before the user's."""
    if steps.is_blurred:
        # Drawings change between frames, while the shutter is closed. This one rounds the time up
        # to a whole frame again, since a Stepped modifier rounds toward its offset.
        _add(curve, "STEPPED", steps.name, frame_step=1, frame_offset=_FAR)
    offset = steps.first - steps.is_blurred / 2
    _add(curve, "STEPPED", steps.name, frame_step=steps.size, frame_offset=offset)


def unstep_curve(curve: FCurve) -> None:
    for modifier in own_modifiers(curve):
        curve.modifiers.remove(modifier)


def put_steps_last(curve: FCurve) -> None:
    steps = own_modifiers(curve, "STEPPED")
    values = [(each.name, each.frame_step, each.frame_offset, each.mute) for each in steps]
    for modifier in steps:
        curve.modifiers.remove(modifier)
    for name, size, offset, is_muted in values:
        _add(curve, "STEPPED", name, frame_step=size, frame_offset=offset, mute=is_muted)
    curve.update()


def step_strip(track: NlaTrack, strip: NlaStrip, steps: Steps) -> None:
    if not strip.use_animated_time:
        strip.use_animated_time, length = True, strip.frame_end - strip.frame_start
        _reach_next_drawing(track, strip, steps)
        # Its range is not in use, and keeps the strip's length before and after that.
        reached = strip.frame_end - strip.frame_start
        _add(strip.fcurves.find("strip_time"), "ENVELOPE", frame_end=reached, frame_start=length)
    if (strip.blend_in or strip.blend_out) and not strip.use_animated_influence:
        strip.use_animated_influence = True
        _add(strip.fcurves.find("influence"), "ENVELOPE")
    for curve in strip.fcurves:
        step_curve(curve, steps)
    follow_strip(strip)


def follow_strip(strip: NlaStrip) -> None:
    """Give a stepped strip the time and influence that its place, scale and blends ask for."""
    times = _times(strip)
    if envelope := _envelope(strip, "strip_time"):
        _set_points(envelope, times)
    if envelope := _envelope(strip, "influence"):
        start, end = times[0][0], times[-1][0]
        risen = start + strip.blend_in
        rising = [(start, 0.0)] * bool(strip.blend_in)
        falling = [(max(end - strip.blend_out, risen + _HAIR), 1.0), (end, 0.0)]
        _set_points(envelope, [*rising, (risen, 1), *falling * bool(strip.blend_out)])


def unstep_strip(strip: NlaStrip) -> None:
    if envelope := _envelope(strip, "strip_time"):
        strip.use_animated_time = False
        if math.isclose(strip.frame_end - strip.frame_start, envelope.frame_end, abs_tol=_HAIR):
            strip.frame_end_raw = strip.frame_start + envelope.frame_start
    if _envelope(strip, "influence"):
        strip.use_animated_influence = False
    for curve in strip.fcurves:
        unstep_curve(curve)


def _times(strip: NlaStrip) -> list[Point]:
    """The frame of the scene and of the action, at both ends of each repeat."""
    first, last = strip.action_frame_start, strip.action_frame_end
    start, lap = strip.frame_start, max((last - first) * strip.scale, _HAIR)
    begin, end = (last, first) if strip.use_reverse else (first, last)

    def point(frame: float, laps_done: int) -> Point:
        return frame, begin + (end - begin) * ((frame - start) / lap - laps_done)

    points, laps = [point(start, 0)], max(math.ceil(strip.repeat - 1e-4), 1)
    for done in range(1, laps):
        # The jump back takes a little time, in which no whole frame may fall.
        before = max(start + lap * done - _HAIR, math.floor(start + lap * done - 1e-4))
        points += [point(before, done - 1), point(before + _HAIR, done)]
    return [*points, point(start + lap * strip.repeat, laps - 1)]


def _reach_next_drawing(track: NlaTrack, strip: NlaStrip, steps: Steps) -> None:
    """What a strip shows at its end is what it holds afterwards, so that must be its last pose."""
    if strip.extrapolation == "NOTHING":
        count = math.floor((strip.frame_end - steps.first) / steps.size) + 1
        end = steps.first + count * steps.size - 1
    else:
        end = steps.first + math.ceil((strip.frame_end - steps.first) / steps.size) * steps.size
    later = [each.frame_start for each in track.strips if each.frame_start > strip.frame_start]
    if strip in track.strips.values() and end > strip.frame_end:
        strip.frame_end_raw = min([end, *later])


def _envelope(strip: NlaStrip, path: str) -> FModifier | None:
    curve = strip.fcurves.find(path)
    return next(iter(own_modifiers(curve, "ENVELOPE")), None) if curve else None


def _add(curve: FCurve, kind: str, name: str = STEP_MODIFIER, **values: float) -> None:
    modifier = curve.modifiers.new(kind)
    modifier.name, modifier.show_expanded = name, False
    for setting, value in values.items():
        setattr(modifier, setting, value)


def _set_points(envelope: FModifier, wanted: list[Point]) -> None:
    """An envelope with no height sets the curve's value, and leaves the curve's own keys alone."""
    apart = [each for index, each in enumerate(wanted) if _is_apart(each, wanted[:index][-1:])]
    points = [EnvelopePoint(frame, value, value) for frame, value in apart]
    held = envelope_points(envelope)
    # If they are right already they are not touched, or upkeep would never rest.
    if len(held) != len(points) or not np.allclose(held, points, atol=1e-3, rtol=1e-6):
        set_envelope_points(envelope, points)


def _is_apart(point: Point, earlier: list[Point]) -> bool:
    return all(point[0] - frame > _HAIR / 1.5 for frame, _ in earlier)
