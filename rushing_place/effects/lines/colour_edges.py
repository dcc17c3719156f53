"""Edges in a surface's own colour, from how each pixel differs from its surroundings.

Ink where it is darker makes lashes and pupils solid and keeps their shape, but makes smudges of a
soft texture. A line where the difference changes sign is even, however soft or faint the edge.
"""

from typing import NamedTuple

from ...pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    length,
    maximum,
    minimum,
    ramp,
    rgba,
    softened,
    sqrt,
    steepness,
    vector,
)
from ...pixel.sampling import HALVING_RADIUS, SOFTENING_RADIUS, small_blur
from ..colour import tone_of
from ..frame import Frame
from ..half_size import HalfSize
from ..passes.coverage import peak

_LEAST_RADIUS = 3.9
"""With less, a line's weight would follow its place among the halved pixels."""
_LEAST_SHARE = 0.88


@function
def perceived(colour: Vector, gap: Scalar) -> Rgba:
    """Linear colour, bent so that equal steps look alike, with the gap for alpha."""
    return rgba(vector(sqrt(colour.x), sqrt(colour.y), sqrt(colour.z)), gap)


@function
def darkening(here: Rgba, around: Rgba) -> Scalar:
    """On a sharp edge, about the size of its step. Dark colours and changes of hue count too."""
    red, green, blue = (
        maximum(getattr(around.rgb, part) - getattr(here.rgb, part), 0) for part in "xyz"
    )
    mixed = red * 0.2 + green * 0.3 + blue * 0.1 + maximum(red, green, blue) * 0.4
    return mixed / (around.rgb.x * 0.035 + 0.08 + around.rgb.y * 0.055 + around.rgb.z * 0.02)


class Turning(NamedTuple):
    distance: Scalar
    """To where the colour changes fastest, in pixels."""
    slope: Scalar
    darker: Scalar
    """A rougher `darkening`, which comes for nothing."""


@function
def turning(sharp: Scalar, here: Rgba, around: Rgba) -> Turning:
    """The two colours are equal on an edge, and part at the difference of their slopes.

    `sharp` is the slope of `here`, and the alpha of `around` is its own.
    """
    broad, lighter = around.alpha, here.rgb - around.rgb
    apart, per_tone = length(lighter) + 1e-4, 1 / (tone_of(around.rgb) + 0.7)
    distance = apart * 4 / maximum(sharp - broad, 1e-6)
    darker = apart * (tone_of(lighter) < 0) * per_tone
    return Turning(distance, broad * per_tone, darker)


class Found(NamedTuple):
    strength: Scalar
    """Of the darkening."""
    mark: Scalar
    """The same on what is small and dark, but nothing beside a plain step."""
    step: Scalar
    """About the size of the step in colour."""
    distance: Scalar
    """To the middle of that step."""
    value: Scalar
    """Of the colour, from 0 for black to 1."""
    value_around: Scalar
    value_slope: Scalar
    """About how much the value changes over a pixel, and never 0."""


class ColourEdges(NamedTuple):
    frame: Frame
    width: Scalar
    gap: Scalar
    """The jumps in depth that begin at each pixel. Beside one, a contour parts the two colours."""

    def rough(self) -> Scalar:
        """Their strength at half size, which is enough to tell how busy a texture is."""
        # Both lack the blur that stretching adds, which the whole difference has.
        squared = self._blur * self._blur
        share = self.share * (self._weakening * squared / (squared - HALVING_RADIUS**2))
        return darkening(self._small, self._around) * share

    def small_colour(self) -> Vector:
        return self._around.rgb

    def small_tone(self) -> Scalar:
        return tone_of(self.small_colour())

    def skin(self) -> Scalar:
        """At half size, whether a colour could be skin, light or dark: red over green over blue."""
        red, green, blue = (getattr(self._around.rgb, part) for part in "xyz")
        in_order = minimum(red - green, green - blue + 0.008) * 25
        return clamp(minimum(in_order, (red - blue) * 14 - 1))

    def found(self, least_tone: Scalar, traced: Scalar) -> Found:
        """What each pixel's colour does. Both arguments are at half size.

        What is darker than `least_tone` is inked however wide it is. Where `traced` is 0, a
        plain step counts as a mark.
        """
        lifted = self._around.rgb + maximum(least_tone - self.small_tone(), 0)
        # Its pixels are twice as far apart.
        broad = length(steepness(self._around.rgb)) * (traced * 0.5)
        here, around = self._colour, HalfSize(self.frame).stretched(rgba(lifted, broad))
        steepest = length(steepness(here.rgb))
        distance, slope, darker = turning(steepest, here, around)
        step, values = slope * (self._blur * 0.115), (peak(here.rgb), peak(around.rgb))
        return Found(
            darkening(here, around) * self._weakening,
            (darker - step * 0.2) * (self._weakening * 6),
            step * self._weakening,
            distance,
            *values,
            steepest * (1 / 16) + 1e-3,
        )

    @property
    def _radius(self) -> Scalar:
        return maximum(self.width * 3, 3)

    @property
    def _further(self) -> Scalar:
        """The blur that takes a pixel's colour to that of its surroundings."""
        return self._radius * 0.75**0.5

    @property
    def _blur(self) -> Scalar:
        return maximum(self._further, _LEAST_RADIUS)

    @property
    def _colour(self) -> Rgba:
        """Up to about 1080p, softening is enough, and the compositor skips a blur of nothing."""
        rest = sqrt(self._radius * self._radius * 0.1 - SOFTENING_RADIUS**2)
        return blur(softened(perceived(self.frame.surface_colour, self.gap)), rest * (rest > 1.7))

    @property
    def _small(self) -> Rgba:
        return HalfSize(self.frame).of(self._colour)

    @property
    def _around(self) -> Rgba:
        return small_blur(self._small, self._blur)

    @property
    def share(self) -> Scalar:
        """None beside a gap. A wider blur than is wanted would make edges too strong."""
        is_flush = 1 - ramp(0.011, 0.046, self._around.alpha * self._blur)
        return is_flush * (maximum(self._wanted, _LEAST_SHARE) * 0.92)

    @property
    def _wanted(self) -> Scalar:
        """The blur that the line's width asks for, as a share of the blur that is used."""
        return minimum(self._further * (1 / _LEAST_RADIUS), 1)

    @property
    def _weakening(self) -> Scalar:
        """The rest of that, under the least share. It weakens edges, and thins no line."""
        return minimum(self._wanted * (1 / _LEAST_SHARE), 1)
