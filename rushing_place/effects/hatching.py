"""Hatching: lines that build up as the tone darkens."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    clamp,
    maximum,
    medium_blur,
    minimum,
    mix,
    ramp,
    switch,
    vector,
)
from .form import EXACT_EDGES_TIP, anchor_places, flat_chart, form_chart
from .frame import Frame
from .hatching_styles import Pen
from .lanes import clear_spacing
from .marks import MarkEffect
from .parameters import Choice, Number, Toggle
from .ruling import hard_layers, ruled_on_chart, ruled_on_screen, soft_layers

STYLES = {
    "layers": "Each layer is ruled at one width, where the tone is below its threshold",
    "engraved": "Lines swell to keep every tone, and are crossed in the shadows",
    "strokes": "Pen strokes in patches. Darker tones add more, and then cross them",
    "gouged": "Pointed cuts of paper in solid ink, as in a woodcut",
}

_layered = partial(Number, when={"style": ("layers",)})
_threshold = partial(_layered, section="Layers")
_stroked = partial(Number, when={"style": ("strokes", "gouged")})

# Render noise and rounding must leave no specks on pure black and white.
_CLEAN = 0.003
_FEATHER_REACH = 1.6  # in line spacings
_WIDEST_FEATHER = 24  # pixels, since a blur costs by its radius


class Hatching(MarkEffect):
    """Crossed pen lines that build up in the shadows."""

    style = Choice(STYLES, tip="How tones turn into lines")
    density = Number(150, range=(4, 600), tip="Line spacings in the height of the frame")
    width = _layered(0.37, tip="The share of its spacing that a line covers")
    pen_width = Number(
        0.28,
        range=(0.05, 0.8),
        when={"style": ("strokes",)},
        tip="The share of its spacing that a stroke covers. A fine pen crosses its strokes sooner",
    )
    stroke_length = _stroked(14, range=(2, 200), tip="The length of a stroke, in line spacings")
    feathering = _stroked(0.5, tip="How much strokes taper off before the edge of a shadow")
    crossing = Number(
        0.5, when={"style": ("engraved",)}, tip="Lines are crossed below this tone. At 0, never"
    )
    wobble = Number(0.4, tip="How much the lines wander, as if drawn by hand")
    angle = Number(0, range=(-180, 180), unit="degrees", tip="How far all layers are turned")
    exact_edges = Toggle(True, when={"anchor": ("surface",)}, tip=EXACT_EDGES_TIP)

    diagonal = _threshold(0.25, tip="Diagonal lines are drawn below this tone")
    opposite = _threshold(0.5, tip="Lines on the opposite diagonal are drawn below this tone")
    horizontal = _threshold(0.9, tip="Horizontal lines are drawn below this tone")
    taper = _threshold(0.4, tip="Lines thin out over this share of the tones below their threshold")

    washes = Toggle(False, section="Washes", tip="Lay thinned ink under the two darker layers")
    wash_strength = Number(
        0.45, section="Washes", when={"washes": (True,)}, tip="How dark the darkest wash is"
    )

    def coverage(self, frame: Frame) -> Scalar:
        tone, density = self.lightness(frame), self.density * self.fineness(frame)
        anchored, spacing = (
            switch(self.anchor, *anchor_places(frame, density)),
            frame.height / density,
        )
        chart = form_chart(frame, anchored, self.exact_edges)
        pen = Pen(chart, clear_spacing(spacing), self.angle, self.wobble, self.smooth)
        clean = ramp(_CLEAN, 1 - _CLEAN, tone)
        feathered = self.feathered(frame, clean)
        lines = switch(
            self.style,
            self.ruled(frame, anchored, spacing, tone),
            pen.engraved(clean, self.crossing),
            pen.strokes(feathered, self.pen_width, self.stroke_length),
            pen.gouged(1 - self.feathered(frame, 1 - clean), self.stroke_length),
        )
        wash = ((tone < self.diagonal) + (tone < self.opposite)) * (self.wash_strength * 0.5)
        return switch(self.washes, lines, mix(wash, 1, lines))

    def feathered(self, frame: Frame, tone: Scalar) -> Scalar:
        """The tone, made lighter just inside a shadow's edge. Solid ink keeps its shape."""
        reach = minimum(frame.height / self.density * _FEATHER_REACH, _WIDEST_FEATHER)
        around = medium_blur(tone, reach, frame.size)
        lighter = maximum(around - tone, 0) * ramp(0.25, 0.7, tone) * (self.feathering * 2)
        return switch(self.feathering, tone, clamp(tone + lighter))

    def ruled(self, frame: Frame, anchored: Rgba, spacing: Scalar, tone: Scalar) -> Scalar:
        starts = vector(self.diagonal, self.opposite, self.horizontal)
        widths = clamp((starts - tone) / maximum(starts * self.taper, 1e-6)) * self.width
        on_screen = ruled_on_screen(anchored.rgb, self.angle, self.wobble)
        chart = flat_chart(frame, anchored, self.exact_edges)
        on_chart = ruled_on_chart(*chart, spacing, self.angle, self.wobble)
        # The anchor's one switch is spent on the place, which every style needs.
        thresholds = mix(on_screen, on_chart.thresholds, self.anchor > 0.5)
        spacings = mix(vector(1, 1, 1) * spacing, on_chart.spacings, self.anchor > 0.5)
        soft = soft_layers(thresholds, widths, spacings)
        return switch(self.smooth, hard_layers(thresholds, widths), soft)
