"""Cel animation lights a character for its own sake, and sets it against a quieter painting."""

from typing import NamedTuple

from ..pixel import Scalar, Vector, clamp, function, lift, maximum, minimum, mix, ramp, vector
from .colour import WHITE, tone_of
from .frame import Frame
from .half_size import HalfSize
from .passes.coverage import peak

_RIM = 26
"""The radius of the blur that finds the subject's edge, in pixels at 1080p."""
_SUNLIGHT, _SKYLIGHT = vector(1, 0.95, 0.84), vector(0.42, 0.62, 1)
_NIGHT = vector(0.42, 0.48, 0.72)


class Staging(NamedTuple):
    """All at half size."""

    stops: Scalar
    subject: Scalar
    modelled: Scalar
    """Stops of shade that begin just under the subject's usual light."""
    inside: Scalar
    """A half on the subject's outline, and 1 well inside it."""
    bulk: Scalar
    """The share of the surroundings that the subject fills."""
    daylight: Scalar
    """0 at night, 1 where the surroundings are well lit, and more round the subject."""


def staging_of(frame: Frame, stops: Scalar, small_tone: Scalar) -> Staging:
    half = HalfSize(frame)
    small = half.of(vector(minimum(maximum(stops, -3), 6), frame.subject, _off_border(frame)))
    stops, subject = small.x, small.y
    sums = vector(stops, subject, stops * subject)
    wide = half.wide_blur(sums, frame.height / 3, halvings=3)
    # A threshold that changed across the subject would draw curves of shade on flat faces.
    whole = half.wide_blur(sums * small.z, frame.height * 4, halvings=4)
    # A pale face takes only real shadows.
    modelled = (stops - whole.z / whole.y - 0.1 - ramp(0.74, 0.88, small_tone) * 0.5) * 2
    inside = half.wide_blur(subject, frame.pixels(lift(_RIM)))
    daylight = (1 - ramp(1, 2.4, wide.x)) * (ramp(0, 0.3, wide.y) * 0.3 + 1)
    return Staging(stops, subject, modelled, inside, wide.y, daylight)


def _off_border(frame: Frame) -> Scalar:
    """A blur repeats the border, which would outweigh all else in a very wide one."""
    off_middle = abs(frame.pixel * (vector(2, 2) / frame.size) - vector(1, 1))
    return 1 - ramp(0.8, 0.9, maximum(off_middle.x, off_middle.y))


def into_rim(brightness: Scalar, staging: Staging) -> Scalar:
    """Above 0 in a band that tapers as the light fails. Thin parts have no room for one."""
    room = minimum(staging.bulk * 4 - 1.7, 0)
    band = minimum(brightness, 1.2) + room - abs(staging.inside - 0.55) * 8 + 1.9
    # The light on the set must not widen it.
    return mix(-0.25, minimum(band, brightness), staging.subject > 0.9)


@function
def as_backdrop(colour: Vector, shade: Scalar, stops: Scalar, daylight: Scalar) -> Vector:
    """Paler by day: warm in the light, and cool in shade. At night it sinks into blue."""
    paling = daylight * 0.85 + 0.15
    colour = mix(colour, WHITE * tone_of(colour), paling * 0.1)
    # Brightening keeps a colour clear, where a veil alone would make it chalky.
    colour *= (1 - peak(colour)) * (paling * mix(0.35, 0.3, shade)) + 1
    colour = mix(colour, mix(_SUNLIGHT, _SKYLIGHT, shade), mix(0.16, 0.23, shade) * paling)
    return colour * mix(WHITE, _NIGHT, ramp(1, 4.5, stops) * clamp(1 - daylight))
