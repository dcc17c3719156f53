"""Painterly: patches of flat colour along the edges, laid on with strokes that follow surfaces."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    lift,
    maximum,
    mix,
    rgba,
    sample,
    smoothstep,
    sqrt,
    switch,
    vector,
    wide_blur,
)
from . import kuwahara
from .anchors import ANCHORS, Chart, camera_chart, screen_chart, surface_chart
from .brush import Brush
from .brush_textures import STROKES, SWELLS
from .flow import edge_direction
from .frame import Frame
from .overpainting import OverpaintedEffect
from .parameters import Choice, Image, Number, Toggle

PICKS = {
    "calmest": "The most even patch of colour nearby, which keeps edges and thin lines",
    "brightest": "The brightest pixel nearby, so that light shapes swell over dark ones",
}

_ANCHOR_ORDER = "surface", "camera", "screen"

_strokes = partial(Number, section="Strokes", when={"strokes": (True,)})
_loosening = partial(Number, section="Loosen Edges", when={"strokes": (True,)})
# Light paint leans to yellow and dark paint to blue, as when colours are mixed by hand.
_RELIEF_TINT = vector(0.34, 0.26, 0.12)


class Painterly(OverpaintedEffect):
    """Brush strokes and patches of flat colour, as in an oil sketch."""

    radius_along = Number(14, range=(1, 64), unit="pixels", tip="How far paint runs along an edge")
    radius_across = Number(8, range=(1, 64), unit="pixels", tip="How far it spreads across one")
    pick = Choice(PICKS, tip="Which colour each pixel takes")

    strokes = Toggle(True, section="Strokes", tip="Lay the paint on with a brush, and loosen edges")
    anchor = Choice(
        {name: ANCHORS[name] for name in _ANCHOR_ORDER},
        section="Strokes",
        when={"strokes": (True,)},
        tip="What the strokes are fixed to",
    )
    stroke_scale = _strokes(12, range=(2, 128), unit="pixels", tip="The width of a stroke")
    stroke_rotation = _strokes(20, range=(-180, 180), unit="degrees", tip="Which way strokes run")
    stroke_intensity = _strokes(0.8, range=(0, 3), tip="How far a stroke drags its colour")
    keep_edges = _strokes(0.6, tip="How much strokes turn aside from strong edges and thin lines")
    relief = _strokes(0.5, tip="How much strokes and bristles show in even colour")
    stroke_texture = Image(
        STROKES,
        section="Strokes",
        when={"strokes": (True,)},
        tip="Your own strokes: red and green drag colour, and blue is the paint's height",
    )

    loosen_scale = _loosening(70, range=(8, 512), unit="pixels", tip="The length of a waver")
    loosen_rotation = _loosening(
        0, range=(-180, 180), unit="degrees", tip="How far the wavers' texture is turned"
    )
    loosen_intensity = _loosening(0.25, range=(0, 3), tip="How far straight edges waver")
    loosen_texture = Image(
        SWELLS,
        section="Loosen Edges",
        when={"strokes": (True,)},
        tip="Your own wavers: red and green push the picture",
    )

    def picture(self, frame: Frame) -> Rgba:
        image, offsets = frame.image, self.offsets(frame)
        own = image.alpha * (self.mask(frame) > 0.99)
        colour = _spread_over_gaps(image.rgb, own, frame, frame.pixels(self.radius_along))
        along, across = frame.pixels(self.radius_along), frame.pixels(self.radius_across)
        radius = maximum(across, 4)
        structure = kuwahara.structure(colour, frame.size, radius)
        direction = edge_direction(structure)
        filtered = switch(
            self.pick,
            kuwahara.calmest(colour, frame.size, direction, along, across),
            kuwahara.brightest(colour, direction, along, across),
        )
        unbrushed = rgba(filtered, image.alpha)
        detailed = rgba(self.with_details(frame, colour, filtered), image.alpha)
        # A painter runs the brush along an edge rather than across it.
        sharpness = (
            smoothstep(0, 0.35, sqrt((structure.x + structure.y) * radius)) * self.keep_edges
        )
        crossing = offsets - direction * (dot(offsets, direction) * 0.7)
        drag = offsets - crossing * sharpness
        # Strokes on the two sides of a silhouette drag different ways, which would crumble it.
        even_drag = blur(drag * (1 - self.care(frame)), maximum(frame.pixels(lift(7)), 2))
        dragged = sample(
            switch(self.overpaint, unbrushed, detailed),
            switch(self.overpaint, drag, even_drag),
            smooth=True,
        )
        lit = dragged.rgb + _RELIEF_TINT * (offsets.z * self.relief) * (dragged.rgb * 0.8 + 0.25)
        canvas = rgba(clamp(lit), dragged.alpha)
        chart, width = self.chart(frame), self.width(frame)
        over = self.overpainted(frame, canvas, dragged.rgb, structure, chart, width)
        return switch(self.strokes, unbrushed, switch(self.overpaint, canvas, over))

    def width(self, frame: Frame) -> Scalar:
        is_on_screen = abs(self.anchor - _ANCHOR_ORDER.index("screen")) < 0.5
        return frame.pixels(self.stroke_scale) * self.pattern_size_by_paint(frame, is_on_screen)

    def chart(self, frame: Frame) -> Chart:
        charts = surface_chart(frame, exact_at_edges=True), camera_chart(frame), screen_chart(frame)
        return Chart(*(switch(self.anchor, *parts) for parts in zip(*charts, strict=True)))

    def offsets(self, frame: Frame) -> Vector:
        stroke = Brush(
            self.stroke_texture,
            self.width(frame),
            self.stroke_rotation,
            self.stroke_intensity,
        )
        waver = Brush(
            self.loosen_texture,
            frame.pixels(self.loosen_scale),
            self.loosen_rotation,
            self.loosen_intensity * 0.25,
        )
        flat = vector(1, 1, 0)
        charts = surface_chart(frame, exact_at_edges=True), camera_chart(frame)
        anchored = (stroke.along(chart) + waver.loosely(chart) for chart in charts)
        on_screen = stroke.on_screen(frame) + waver.on_screen(frame) * flat
        return switch(self.anchor, *anchored, on_screen)


def _spread_over_gaps(colour: Vector, own: Scalar, frame: Frame, reach: Scalar) -> Vector:
    """Fill what is transparent or masked out with nearby colour, so that it leaves no fringe."""
    nearby = wide_blur(rgba(colour * own, own), reach * 2 + 24, frame.size)
    return mix(nearby.rgb / maximum(nearby.alpha, 1e-6), colour, own > 0.02)
