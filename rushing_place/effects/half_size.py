"""The frame at half its size, where smooth things are worked out at a quarter of the cost."""

from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    blur,
    clamp,
    function,
    halved,
    maximum,
    quartered,
    ramp,
    resize,
    rgba,
    unhalved,
    vector,
)
from ..pixel.sampling import half_of
from ..pixel.values import V
from .distance import Lens, is_sky, lens_of, nearness, whole_gap
from .frame import Frame


@function
def clearing(own: Rgba, around: Rgba, lens: Lens) -> Scalar:
    """Nearness is even across a plane, so its blur exceeds it only beside something nearer."""
    near, subject, mean = own.rgb.x, own.rgb.y, around.rgb
    behind = ramp(0.02, 0.25, (mean.x - near) / whole_gap(lens, mean.x))
    # Against the sky, the least trace of anything is much nearer.
    behind *= clamp(around.alpha * 3 + lens.is_orthographic)
    # The ground that the subject stands on keeps its shadow.
    its_nearness = mean.z / mean.y
    is_behind = ramp(0.03, 0.12, (its_nearness - near) / whole_gap(lens, its_nearness))
    return maximum(behind * 0.7, clamp(mean.y * 4) * maximum(is_behind, subject))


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

    @property
    def _layout(self) -> Rgba:
        near, subject = nearness(self.frame), self.frame.subject
        return self.of(rgba(vector(near, subject, near * subject), ~is_sky(self.frame)))
