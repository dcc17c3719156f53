"""What an effect can see of the frame."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..pixel import Scalar, Vector, vector
from .colour import tone_of
from .parameters import REFERENCE_HEIGHT
from .passes.declaration import declared_in
from .passes.ingredients import FURTHEST_SURFACE as FURTHEST_SURFACE
from .passes.ingredients import SKY_DEPTH as SKY_DEPTH
from .passes.inputs import Inputs

# Parallel rays have no spread to fix marks to, so they borrow a normal lens's.
ORTHOGRAPHIC_VIEW = 0.4


FRAME_INPUTS = declared_in(Inputs)


def camera_inputs(to_world: ArrayLike, projection: ArrayLike) -> dict[str, NDArray[np.float64]]:
    """The camera inputs, from OpenGL's two matrices for a camera that looks down Z."""
    axes, lens = np.array(to_world)[:3, :3], np.array(projection)
    right, up, back = (axes / np.linalg.norm(axes, axis=0)).T
    return {
        "camera_forward": right * lens[0, 2] / lens[0, 0] + up * lens[1, 2] / lens[1, 1] - back,
        "camera_right": right,
        "camera_up": up * (ORTHOGRAPHIC_VIEW if lens[3, 3] else 2 / lens[1, 1]),
        "camera_span": np.array(2 / lens[1, 1] * lens[3, 3]),
    }


class Frame(Inputs):
    """Pictures and inks are sRGB as displayed, from 0 to 1, and alpha is straight."""

    wander: Vector | None = None
    """For an effect that boils, how far its patterns are moved on this frame, in pixels."""
    boil: Scalar
    """That effect's Boil, which is given together with `wander`. At 0, nothing is moved."""

    @property
    def tone(self) -> Scalar:
        return tone_of(self.image.rgb)

    @property
    def whole_pixel(self) -> Vector:
        """The pixel's place in the whole frame, of which a render region is a part."""
        still = self.pixel + self.cut_before
        return still if self.wander is None else still + self.wander

    @property
    def whole_size(self) -> Vector:
        return self.size + self.cut_before + self.cut_after

    @property
    def height(self) -> Scalar:
        return self.whole_size.y

    def place(self, density: Scalar) -> Vector:
        """This pixel in square units, `density` of them up the frame, from its middle."""
        return self._from_middle(self.whole_pixel, density)

    def still_place(self, density: Scalar) -> Vector:
        """The same, for what must not boil."""
        return self._from_middle(self.pixel + self.cut_before, density)

    def _from_middle(self, pixel: Vector, density: Scalar) -> Vector:
        unit = vector(self.pixel_aspect, 1) * (density / self.height)
        return pixel * unit + (vector(1, 1) - self.whole_size) * unit * 0.5

    def pixels(self, size: Scalar) -> Scalar:
        """A size given for a 1080-pixel frame, in this frame's pixels."""
        return size * self.height / REFERENCE_HEIGHT
