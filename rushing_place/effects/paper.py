"""Paper: the sheet under a picture, and the way that its tooth takes paint, ink and graphite."""

from ..pixel import Rgba, Scalar, Vector, clamp, dot, function, mix, rgba, vector
from ..pixel.graph import Node
from .frame import Frame
from .parameters import Colour, Number
from .toothed import ToothedEffect


@function
def caught(colour: Vector, tooth: Vector, granulation: Scalar, catch: Scalar) -> Vector:
    """Pigment moved about on the tooth. Bare paper stays bare, and an area keeps its tone."""
    settled = dot(tooth, vector(0.3, 0, 0.09)) * granulation
    # Even the hardest pressure leaves some pits empty.
    rubbed = (colour + 0.1) * (dot(tooth, vector(0.9, 0, 0.06)) * catch)
    return clamp(colour + (1 - colour) * (colour * settled - rubbed))


class Paper(ToothedEffect):
    """A sheet of paper under the picture, whose tooth the pigment catches on."""

    draws_over = True

    tint = Colour("#fbf7ec", tip="The colour of the sheet. The picture is multiplied by it")
    relief = Number(0.35, tip="How strongly the sheet's own texture shows, as under a low light")
    granulation = Number(0.2, tip="How much pigment settles in the hollows, as wet paint does")
    catch = Number(0, tip="How much pigment keeps to the peaks, as graphite and dry ink do")

    def backing(self, frame: Frame) -> dict[str, Node]:
        sheet = clamp(self.tint + self._lit(frame))
        return {"sheet": mix(vector(1, 1, 1), sheet, self.share_applied(frame)).node}

    def picture(self, frame: Frame) -> Rgba:
        colour = caught(frame.image.rgb, self._tooth(frame), self.granulation, self.catch)
        lit = self._lit(frame)
        # Ink has a little sheen, so the relief shows on black too.
        return rgba(clamp(colour * self.tint + (colour * 0.75 + 0.25) * lit), frame.image.alpha)

    def _tooth(self, frame: Frame) -> Vector:
        return self.tooth(frame, self.pattern_size_by_paint(frame, self.anchor < 0.5))

    def _lit(self, frame: Frame) -> Scalar:
        return dot(self._tooth(frame), vector(0, 0.04, 0.005)) * self.relief
