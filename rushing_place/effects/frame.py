"""What an effect can see of the frame."""

from dataclasses import dataclass

from ..pixel import Rgba, Scalar, Vector, vector
from ..pixel.values import Value
from .colour import tone_of
from .parameters import REFERENCE_HEIGHT

SKY_DEPTH = 1e10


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
    "pixel": FrameInput(Vector, True, (0, 0, 0), "Column and row, from 0 at the bottom left"),
    "size": FrameInput(Vector, False, (1, 1, 0), "Width and height in pixels"),
    "pixel_aspect": FrameInput(Scalar, False, (1,), "A pixel's width over its height"),
    "earlier_ink": FrameInput(Vector, False, (0, 0, 0), "Ink of the effect before, as displayed"),
    "earlier_paper": FrameInput(Vector, False, (1, 1, 1), "Its paper, as displayed"),
}


class Frame:
    """The inputs above. Colours are sRGB as displayed, from 0 to 1, and alpha is straight."""

    image: Rgba
    source: Rgba
    depth: Scalar
    normal: Vector
    pixel: Vector
    size: Vector
    pixel_aspect: Scalar
    earlier_ink: Vector
    earlier_paper: Vector

    def __init__(self) -> None:
        for name, declared in FRAME_INPUTS.items():
            setattr(self, name, declared.kind.input(name, varies=declared.varies))

    @property
    def tone(self) -> Scalar:
        return tone_of(self.image.rgb)

    @property
    def height(self) -> Scalar:
        return self.size.y

    def place(self, density: Scalar) -> Vector:
        """This pixel in square units, `density` of them up the frame, from its middle."""
        unit = vector(self.pixel_aspect, 1) * (density / self.height)
        return self.pixel * unit + (vector(1, 1) - self.size) * unit * 0.5

    def pixels(self, size: Scalar) -> Scalar:
        """A size given for a 1080-pixel frame, in this frame's pixels."""
        return size * self.height / REFERENCE_HEIGHT
