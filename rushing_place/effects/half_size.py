"""The frame at half its size, where smooth things are worked out at a quarter of the cost."""

from typing import NamedTuple

from ..pixel import (
    AXES,
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    function,
    halved,
    maximum,
    quartered,
    ramp,
    resize,
    rgba,
    sample,
    softened,
    unhalved,
    vector,
)
from ..pixel.sampling import half_of
from ..pixel.values import V
from .distance import Lens, is_sky, lens_of, nearness, whole_gap
from .frame import Frame

_STEEPEST_GROUND = 12
"""In shares of its distance over the frame's height. What recedes faster is a silhouette."""


@function
def clearing(own: Rgba, around: Rgba, lens: Lens) -> Scalar:
    """Nearness is even across a plane, so its blur exceeds it only beside something nearer."""
    near, subject, mean = own.rgb.x, own.rgb.y, around.rgb
    behind = ramp(0.02, 0.25, (mean.x - near) / whole_gap(lens, mean.x))
    # Against the sky, the least trace of anything is much nearer.
    behind *= clamp(around.alpha * 3 + lens.is_orthographic)
    is_behind = ramp(0.03, 0.12, _beyond_subject(near, mean, lens))
    return maximum(behind * 0.7, clamp(mean.y * 4) * maximum(is_behind, subject))


@function
def ground_at_feet(own: Rgba, around: Rgba, lens: Lens, height: Scalar) -> Scalar:
    """What recedes up the frame, beside the subject and not far behind it."""
    near, subject, mean = own.rgb.x, own.rgb.y, around.rgb
    receding = (near - sample(near, AXES[1])) / whole_gap(lens, near) * (height * 0.5)
    is_ground = ramp(0.5, 1, receding) * (receding < _STEEPEST_GROUND) * (1 - subject)
    return is_ground * clamp(mean.y * 12) * (1 - ramp(0.25, 0.4, _beyond_subject(near, mean, lens)))


def _beyond_subject(near: Scalar, mean: Vector, lens: Lens) -> Scalar:
    its_nearness = mean.z / mean.y
    return (its_nearness - near) / whole_gap(lens, its_nearness)


class HalfSize(NamedTuple):
    """Stretching costs the same for four channels as for one, so pack what comes of this."""

    frame: Frame

    def of(self, picture: V) -> V:
        return halved(picture, self.frame.size)

    def stretched(self, small: V) -> V:
        return unhalved(small, self.frame.size)

    def wide_blur(self, small: V, radius: Scalar, halvings: int = 1) -> V:
        """Done on a copy that is halved again. The radius is in the whole frame's pixels."""
        size = self.frame.size
        for _ in range(halvings):
            small = quartered(small, size)
            size *= 0.5
        return resize(blur(small, radius * 0.5 ** (halvings + 1)), half_of(self.frame.size))

    def mean(self, small: V) -> V:
        """Over the whole frame, as one pixel. It is of what is never negative.

        A wide blur would favour the border.
        """
        small, size = quartered(small, self.frame.size), self.frame.size
        for halvings in (1, 2, 3):
            # Halving an odd side skips pixels near its middle.
            small = quartered(softened(small), size * 0.5**halvings)
        small = blur(small, maximum(size.x, size.y) * (0.3 / 32))
        for side in (4, 2, 1):
            small = resize(small, vector(side, side))
        return small

    def filled(self, pixel: V) -> V:
        """One pixel over all of the half frame."""
        return resize(pixel, half_of(self.frame.size))

    def filled_whole(self, pixel: V) -> V:
        return resize(pixel, self.frame.size)

    @property
    def subject(self) -> Scalar:
        return self._layout.rgb.y

    @property
    def sky(self) -> Scalar:
        return 1 - self._layout.alpha

    @property
    def remoteness(self) -> Scalar:
        """Of the set."""
        beyond = clamp(1 - self._layout.rgb.x * self.frame.subject_depth)
        return beyond * (1 - self.subject) * ~(self.frame.camera_span > 0)

    def cleared(self, radius: Scalar) -> Scalar:
        """How far marks clear away behind silhouettes. Take the subject out of it at full size."""
        return clearing(self._layout, self.wide_blur(self._layout, radius), lens_of(self.frame))

    def cleared_above_ground(self, radius: Scalar) -> Scalar:
        """The same for marks that alone draw the subject's shadow, which must reach its feet."""
        around, frame = self.wide_blur(self._layout, radius), self.frame
        ground = ground_at_feet(self._layout, around, lens_of(frame), frame.height)
        return self.cleared(radius) * (1 - ground)

    @property
    def _layout(self) -> Rgba:
        near, subject = nearness(self.frame), self.frame.subject
        return self.of(rgba(vector(near, subject, near * subject), ~is_sky(self.frame)))
