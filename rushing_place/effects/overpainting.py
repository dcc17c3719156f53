"""What a painter decides before laying strokes: what to keep, which brush, and which way."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    cos,
    function,
    length,
    lift,
    maximum,
    mix,
    ramp,
    rgba,
    sin,
    sqrt,
    vector,
    wide_blur,
)
from .anchors import Chart
from .colour import tone_of
from .dabs import Flow, Hand, overpainted
from .distance import remoteness
from .flow import polished
from .frame import Frame
from .parameters import Number, Toggle
from .redrawing import RedrawnEffect

_over = partial(Number, section="Overpainting", when={"strokes": (True,), "overpaint": (True,)})
_SUNLIGHT = vector(0.2, 0.06, -0.2)
_CALM = 6e-4
"""Edges whose squared slope is under this do not turn strokes. It may be render noise."""


@function
def vivid(colour: Vector, amount: Scalar) -> Vector:
    """Purer colours and brighter lights, which lean to yellow while the darks lean to blue."""
    tone = tone_of(colour)
    bright = tone * (1 - tone) * (tone * 1.5 - 0.2)
    purer = (colour - tone) * clamp(1.5 - length(colour - tone) * 3.5)
    return colour + (purer + _SUNLIGHT * (tone * (tone - 0.45)) + bright * 0.8) * amount


class OverpaintedEffect(RedrawnEffect):
    boil_reach, boil_wave = 26, 260

    # The brush beneath has these too, and `Painterly` declares them with its others.
    stroke_rotation: Number
    keep_edges: Number
    relief: Number

    overpaint = Toggle(
        False,
        section="Overpainting",
        when={"strokes": (True,)},
        tip="Lay whole strokes along the form: broad where the picture is calm, and fine elsewhere",
    )
    hue_variation = _over(0.5, tip="How much the colour of one stroke differs from the next")
    detail = _over(0.8, tip="How much small features are kept, and most of all the subject's")
    vividness = _over(0.4, tip="How much purer and sunnier than the picture the paint is")

    def care(self, frame: Frame) -> Scalar:
        return frame.subject * self.detail

    def with_details(self, frame: Frame, colour: Vector, filtered: Vector) -> Vector:
        """The patches of colour, with the small features that they lost."""
        lost = ramp(0.04, 0.12, blur(length(colour - filtered), frame.pixels(lift(4))))
        return mix(filtered, colour, lost * mix(self.detail * 0.4, 1, self.care(frame)))

    def overpainted(
        self, frame: Frame, canvas: Rgba, model: Vector, edges: Vector, chart: Chart, width: Scalar
    ) -> Rgba:
        """`edges` is the structure tensor of `model`, which the strokes take their colour from."""
        busy, care = ramp(0.03, 0.16, sqrt(edges.x + edges.y)), self.care(frame)
        fineness = maximum(busy * 1.6, frame.subject * 0.55) + (1.35 - remoteness(frame) * 0.3)
        cosine, sine = cos(self.stroke_rotation), sin(self.stroke_rotation)
        usual = vector(sine * sine, cosine * cosine, -sine * cosine) * _CALM
        around = wide_blur(edges, frame.pixels(lift(90)), frame.size)
        flow = Flow(around * 0.3 + usual, edges * (busy * 0.3), mix(0.8, 0.3, busy))
        # Pale skin shows every stroke, and hair and cloth need bolder ones.
        boldness = mix(1, 1.7 - ramp(0.45, 0.75, tone_of(model)) * 1.05, care)
        straying = (1.05 - self.keep_edges) * mix(0.42, 0.26, care)
        hand = Hand(width, straying, self.relief * boldness, self.hue_variation * boldness)
        paint = overpainted(canvas.rgb, rgba(model, fineness), chart, flow, hand)
        paint = mix(paint, paint * paint, self._accents(frame) * care)
        return rgba(
            clamp(vivid(polished(paint, frame.size), self.vividness * (care + 1))), canvas.alpha
        )

    def _accents(self, frame: Frame) -> Scalar:
        """The last dark touches: wherever the picture is darker than what is just around it."""
        near, far = (blur(frame.tone, maximum(frame.pixels(lift(each)), 2)) for each in (4, 10))
        return ramp(0.012, 0.07, far - near) * 0.65
