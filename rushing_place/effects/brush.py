"""Laying a distortion texture on the screen or along surfaces.

Each way gives an offset in pixels to take colour from, with the paint's height as its third part.
"""

from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    dot,
    function,
    length,
    maximum,
    minimum,
    mix,
    smoothstep,
    sqrt,
    turned,
    vector,
)
from ..pixel.sampling import Picture
from .anchors import Chart
from .brush_textures import REACH, STROKES_ACROSS
from .frame import Frame
from .quick_maths import halvings, power_above

# Light paint leans to yellow and dark paint to blue, as when colours are mixed by hand.
_RELIEF_TINT = vector(0.34, 0.26, 0.12)


@function
def in_relief(colour: Vector, height: Scalar) -> Vector:
    return clamp(colour + _RELIEF_TINT * height * (colour * 0.8 + 0.25))


@function
def step_on_screen(step: Vector, across: Vector, upward: Vector, longest: Scalar) -> Vector:
    """A step on a chart as pixels, cut short where the surface slopes so much that it runs away."""
    # Cramer's rule.
    to_x, to_y = vector(upward.y, -upward.x), vector(-across.y, across.x)
    offset = vector(dot(step, to_x), dot(step, to_y)) / dot(across, to_x)
    return offset * minimum(longest / length(offset), 1)


class Brush(NamedTuple):
    texture: Picture
    size: Scalar  # of one stroke, in pixels
    rotation: Scalar
    intensity: Scalar

    @property
    def pull(self) -> Scalar:
        """In strokes' widths, for a whole unit of the texture."""
        return self.intensity * 2 * REACH

    def on_screen(self, frame: Frame) -> Vector:
        place = turned(frame.place(frame.height / self.size), self.rotation)
        texel = self.texture.at(place * (1 / STROKES_ACROSS)) - 0.5
        return turned(texel, -self.rotation) * (self.size * self.pull) + texel * vector(0, 0, 1)

    def along(self, chart: Chart) -> Vector:
        """Colour is dragged along the surface, so strokes turn and foreshorten with it."""
        texel, scale = self._texel(chart)
        step = turned(texel, -self.rotation) * (self.pull / scale)
        offset = step_on_screen(step, chart.across, chart.upward, self.size * self.pull * 0.42)
        return offset + texel * vector(0, 0, 1)

    def loosely(self, chart: Chart) -> Vector:
        """The pattern is on the surface, but pushes across the screen, as suits a gentle waver."""
        return self._texel(chart)[0] * (vector(1, 1, 0) * (self.size * self.pull))

    def _texel(self, chart: Chart) -> tuple[Vector, Scalar]:
        """Two octaves take turns, so that strokes keep their size on screen."""
        # On a steep surface this lets strokes grow longer, and hardly thinner.
        squared = dot(chart.across, chart.across) + dot(chart.upward, chart.upward)
        width = sqrt(maximum(squared, 1e-24)) * (self.size * 0.5**0.5)
        scale = 1 / power_above(width)
        place = turned(chart.place, self.rotation) * (scale * (1 / STROKES_ACROSS))
        coarse, fine = self.texture.at(place), self.texture.at(place * 2)
        # Finer strokes come through one by one, the highest first.
        rise = dot(fine - coarse, vector(0, 0, 0.6))
        shown = smoothstep(0.48, 0.72, halvings(width * scale) * 1.2 + rise)
        return mix(coarse, fine * vector(0.5, 0.5, 1) + vector(0.25, 0.25), shown) - 0.5, scale
