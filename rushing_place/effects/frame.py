"""What an effect can see of the frame."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..pixel import Rgba, Scalar, Vector, vector
from ..pixel.values import Value
from .colour import tone_of
from .parameters import REFERENCE_HEIGHT

SKY_DEPTH = 1e10
# Parallel rays have no spread to fix marks to, so they borrow a normal lens's.
ORTHOGRAPHIC_VIEW = 0.4


@dataclass(frozen=True)
class FrameInput:
    kind: type[Value]
    varies: bool
    default: tuple[float, ...]  # used where a host has nothing to supply
    tip: str


FRAME_INPUTS = {
    "image": FrameInput(Rgba, True, (0, 0, 0, 1), "The picture so far, as displayed"),
    "source": FrameInput(Rgba, True, (0, 0, 0, 1), "The picture before any effect, after levels"),
    "depth": FrameInput(Scalar, True, (SKY_DEPTH,), "Distance along the camera's axis"),
    "normal": FrameInput(Vector, True, (0, 0, 0), "The way the surface faces in the world"),
    "rest": FrameInput(Vector, True, (0, 0, 0), "A position that moves with the surface"),
    "mask": FrameInput(Scalar, True, (0,), "How much of the pixel the chosen objects cover"),
    "hull": FrameInput(Scalar, True, (0,), "How much of the pixel mesh outlines cover"),
    "pixel": FrameInput(Vector, True, (0, 0, 0), "Column and row, from 0 at the bottom left"),
    "size": FrameInput(Vector, False, (1, 1, 0), "Width and height in pixels"),
    "cut_before": FrameInput(Vector, False, (0, 0, 0), "Pixels cropped from the left and bottom"),
    "cut_after": FrameInput(Vector, False, (0, 0, 0), "Pixels cropped from the right and top"),
    "pixel_aspect": FrameInput(Scalar, False, (1,), "A pixel's width over its height"),
    "camera_forward": FrameInput(Vector, False, (0, 1, 0), "The ray through the frame's middle"),
    "camera_right": FrameInput(Vector, False, (1, 0, 0), "The camera's right, of length 1"),
    "camera_up": FrameInput(Vector, False, (0, 0, 0.4), "A ray's change over the frame's height"),
    "earlier_ink": FrameInput(Vector, False, (0, 0, 0), "Ink of the effect before, as displayed"),
    "earlier_paper": FrameInput(Vector, False, (1, 1, 1), "Its paper, as displayed"),
}


def camera_inputs(to_world: ArrayLike, projection: ArrayLike) -> dict[str, NDArray[np.float64]]:
    """The three camera inputs, from OpenGL's two matrices for a camera that looks down Z."""
    axes, lens = np.array(to_world)[:3, :3], np.array(projection)
    right, up, back = (axes / np.linalg.norm(axes, axis=0)).T
    return {
        "camera_forward": right * lens[0, 2] / lens[0, 0] + up * lens[1, 2] / lens[1, 1] - back,
        "camera_right": right,
        "camera_up": up * (ORTHOGRAPHIC_VIEW if lens[3, 3] else 2 / lens[1, 1]),
    }


class Frame:
    """The inputs above. Colours are sRGB as displayed, from 0 to 1, and alpha is straight."""

    image: Rgba
    source: Rgba
    depth: Scalar
    normal: Vector
    rest: Vector
    mask: Scalar
    hull: Scalar
    pixel: Vector
    size: Vector
    cut_before: Vector
    cut_after: Vector
    pixel_aspect: Scalar
    camera_forward: Vector
    camera_right: Vector
    camera_up: Vector
    earlier_ink: Vector
    earlier_paper: Vector

    def __init__(self) -> None:
        for name, declared in FRAME_INPUTS.items():
            setattr(self, name, declared.kind.input(name, varies=declared.varies))

    @property
    def tone(self) -> Scalar:
        return tone_of(self.image.rgb)

    @property
    def whole_pixel(self) -> Vector:
        """The pixel's place in the whole frame, of which a render region is a part."""
        return self.pixel + self.cut_before

    @property
    def whole_size(self) -> Vector:
        return self.size + self.cut_before + self.cut_after

    @property
    def height(self) -> Scalar:
        return self.whole_size.y

    def place(self, density: Scalar) -> Vector:
        """This pixel in square units, `density` of them up the frame, from its middle."""
        unit = vector(self.pixel_aspect, 1) * (density / self.height)
        return self.whole_pixel * unit + (vector(1, 1) - self.whole_size) * unit * 0.5

    def pixels(self, size: Scalar) -> Scalar:
        """A size given for a 1080-pixel frame, in this frame's pixels."""
        return size * self.height / REFERENCE_HEIGHT
