"""What a painter decides before laying strokes: what to keep, which brush, and which way."""

from functools import partial
from typing import NamedTuple

from ..pixel import (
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
    switch,
    vector,
    wide_blur,
)
from .anchors import Chart
from .brush import in_relief
from .colour import tone_of
from .dabs import Flow, Hand, overpainted
from .distance import remoteness
from .frame import Frame
from .parameters import Number, Toggle
from .redrawing import RedrawnEffect

_over = partial(Number, section="Overpainting", when={"strokes": (True,), "overpaint": (True,)})
_SUNLIGHT = vector(0.2, 0.06, -0.2)
_CALM = 6e-4
"""Edges whose squared slope is under this do not turn strokes. It may be render noise."""
_WIDE = 23  # pixels


class Underpainting(NamedTuple):
    patches: Vector
    structure: Vector
    """The structure tensor of the picture."""
    drag: Vector
    """Where the brush beneath takes colour from, and the height of its paint."""
    chart: Chart
    width: Scalar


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
    stroke_scale: Number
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

    def canvas_step(self, frame: Frame) -> Scalar:
        """Strokes that are wide enough are painted at half size, which costs a quarter."""
        is_wide = frame.pixels(self.stroke_scale) > _WIDE
        return switch(self.overpaint, lift(1), 1 + is_wide)

    def overpainted(
        self, frame: Frame, under: Underpainting, step: Scalar
    ) -> tuple[Vector, Vector]:
        """The paint, and the drag that it has yet to be given."""
        colour, care = frame.image.rgb, frame.subject * self.detail
        # A blur costs the same for three numbers as for one.
        near = vector(length(colour - under.patches), 0, frame.tone)
        near = blur(near, maximum(frame.pixels(lift(4)), 2))
        # Strokes on the two sides of a silhouette drag different ways, which would crumble it.
        far = under.drag * (vector(1, 1, 0) * (1 - care)) + vector(0, 0, 1) * frame.tone
        far = blur(far, maximum(frame.pixels(lift(10)), 2))

        # The patches of colour get back the small features that they lost.
        lost = ramp(0.04, 0.12, near.x) * mix(self.detail * 0.4, 1, care)
        model = mix(under.patches, colour, lost)
        paint = self._strokes(frame, model, under, care, step)
        # The last dark touches: wherever the picture is darker than what is just around it.
        paint = mix(paint, paint * paint, ramp(0.012, 0.07, far.z - near.z) * (care * 0.65))
        return vivid(paint, self.vividness * (care + 1)), far

    def _strokes(
        self, frame: Frame, model: Vector, under: Underpainting, care: Scalar, step: Scalar
    ) -> Vector:
        # At half size, the squared slope is doubled on a sharp edge and quadrupled on a soft one.
        edges = under.structure * (1 / (step * 2 - 1))
        busy = ramp(0.03, 0.16, sqrt(edges.x + edges.y))
        fineness = maximum(busy * 1.6, frame.subject * 0.55) + (1.35 - remoteness(frame) * 0.3)
        cosine, sine = cos(self.stroke_rotation), sin(self.stroke_rotation)
        usual = vector(sine * sine, cosine * cosine, -sine * cosine) * _CALM
        around = wide_blur(edges, frame.pixels(lift(90)), frame.size)
        flow = Flow(around * 0.3 + usual, edges * (busy * 0.3), mix(0.8, 0.3, busy))
        # Pale skin shows every stroke, and hair and cloth need bolder ones.
        boldness = mix(1, 1.7 - ramp(0.45, 0.75, tone_of(model)) * 1.05, care)
        straying = (1.05 - self.keep_edges) * mix(0.42, 0.26, care)
        hand = Hand(
            under.width, straying, self.relief * boldness, self.hue_variation * boldness, step
        )
        canvas = in_relief(model, under.drag.z * self.relief)
        return overpainted(canvas, rgba(model, fineness), under.chart, flow, hand)
