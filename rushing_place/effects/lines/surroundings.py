"""What lies around each pixel, at half size, and how readily its edges of colour are inked."""

from typing import NamedTuple

from ...pixel import (
    Rgba,
    Scalar,
    clamp,
    length,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    steepness,
    vector,
)
from ..frame import Frame
from ..half_size import HalfSize
from ..inked_sky import blueness, has_dark_things, sky_parts
from .colour_edges import ColourEdges

AURA, _CLOSE_UP = 72, 220
"""How far lines clear from the subject, and how wide a near face is, in pixels at 1080p."""
_GAIN_ON_FEATURES = 1.2
_ROUGH = 30
"""A greater bend is that of a crease or a bump map, on a face that is near."""


def to_spread(subject: Scalar, colours: ColourEdges, colour_step: Scalar) -> Rgba:
    """What `Around.of` needs blurred. The subject comes first."""
    pattern = ramp(0.55, 1.25, colours.rough() * (1 / colour_step))
    on_head = colours.skin() * ramp(2, 4, _bend(colours.frame))
    return rgba(vector(subject, pattern, colours.small_tone() * subject), on_head)


def _busy_scenery(colours: ColourEdges) -> Scalar:
    """The sky, if it has darks and grain all over. Traced, an HDRI's foliage would be specks."""
    half = HalfSize(colours.frame)
    parts = sky_parts(half, colours.small_tone(), blueness(colours.small_colour()))
    whole = half.mean(rgba(parts, ramp(0.003, 0.01, colours.rough()) * parts.z))
    is_busy = ramp(0.1, 0.16, whole.alpha / whole.rgb.z) * has_dark_things(whole.rgb)
    return half.filled(is_busy) * clamp(half.sky * 4)


def _bend(frame: Frame) -> Scalar:
    """In radians over the frame's height. A plank can have a face's colour, but is flat."""
    return length(steepness(HalfSize(frame).of(frame.normal))) * (frame.height / 16)


class Around(NamedTuple):
    on_subject: Scalar
    aura: Scalar
    """The share of the surroundings that the subject fills."""
    pattern: Scalar
    """And that edges of colour do."""
    lines: Scalar
    on_features: Scalar
    """Of what may be another face than the subject's, going by its colour and roundness."""
    on_pale: Scalar
    """Of any face. There, what is small and dark, like a lash, looks darker than it is."""
    in_busy_scenery: Scalar

    @classmethod
    def of(cls, subject: Scalar, spread: Rgba, colours: ColourEdges, lines: Scalar) -> "Around":
        aura, half = spread.rgb.x, HalfSize(colours.frame)
        is_apart = clamp(aura * -10 + 1)
        bend = _bend(colours.frame)
        is_smooth = ramp(0.7, 1.4, bend) * (bend < _ROUGH)
        pale_skin = colours.skin() * ramp(0.76, 0.8, colours.small_tone()) * is_smooth
        close_up = half.wide_blur(pale_skin, colours.frame.pixels(lift(_CLOSE_UP)), halvings=3)
        close_up = ramp(0.2, 0.3, close_up) * is_apart
        among_lines = ramp(0.3, 0.5, spread.alpha) * ramp(0.2, 0.6, lines) * is_apart
        on_pale = maximum(ramp(0.4, 0.49, spread.rgb.z / aura) * subject, close_up)
        on_features = maximum(among_lines, close_up)
        return cls(subject, aura, spread.rgb.y, lines, on_features, on_pale, _busy_scenery(colours))

    def colour_gain(self, crowding: Scalar) -> Scalar:
        """An edge that has a line already needs more contrast, and so does a busy texture.

        An eye has both, and would be left blank.
        """
        busy = ramp(0.08, 0.3, self.pattern) * ((1 - self.on_subject) * crowding)
        # Lettering is often faint, but lines for all that is as faint would clog the subject.
        least = minimum(self.aura * 7.5 + 0.75, 1)
        lined = ramp(0.3, 0.7, self.lines) * mix(2.5, 0.8, self.on_subject) + least
        gain = mix((busy * -0.85 + 1) / lined, _GAIN_ON_FEATURES, self.on_features)
        return gain * (1 - self.in_busy_scenery)
