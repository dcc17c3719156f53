"""Painterly: patches of flat colour along the edges, laid on with strokes that follow surfaces."""

from functools import partial

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    dot,
    lift,
    maximum,
    resize,
    rgba,
    sample,
    smoothstep,
    sqrt,
    switch,
    vector,
)
from . import kuwahara
from .anchors import ANCHORS, Chart, camera_chart, exact_chart, screen_chart, surface_chart
from .brush import Brush, in_relief
from .brush_textures import STROKES, SWELLS
from .flow import edge_direction
from .frame import Frame
from .overpainting import OverpaintedEffect, Underpainting
from .parameters import Choice, Image, Number, Toggle
from .small_canvas import enlarged, shrunk

PICKS = {
    "calmest": "The most even patch of colour nearby, which keeps edges and thin lines",
    "brightest": "The brightest pixel nearby, so that light shapes swell over dark ones",
}

_ANCHOR_ORDER = "surface", "camera", "screen"

_strokes = partial(Number, section="Strokes", when={"strokes": (True,)})
_loosening = partial(Number, section="Loosen Edges", when={"strokes": (True,)})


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
        step = switch(self.strokes, lift(1), self.canvas_step(frame))
        own = frame.image.alpha * (self.mask(frame) > 0.99)
        small = self.seen(shrunk(frame, step, own, frame.pixels(self.radius_along)))
        colour = small.image.rgb
        along, across = small.pixels(self.radius_along), small.pixels(self.radius_across)
        radius = maximum(across, 4 / step)
        structure = kuwahara.structure(colour, small.size, radius)
        direction = edge_direction(structure)
        filtered = switch(
            self.pick,
            kuwahara.calmest(colour, small.size, direction, along, across),
            kuwahara.brightest(colour, direction, along, across),
        )
        unbrushed = rgba(resize(filtered, frame.size), frame.image.alpha)

        # A painter runs the brush along an edge rather than across it.
        offsets = self.offsets(small)
        sharpness = (
            smoothstep(0, 0.35, sqrt((structure.x + structure.y) * radius)) * self.keep_edges
        )
        crossing = offsets * vector(1, 1, 0) - direction * (dot(offsets, direction) * 0.7)
        drag = offsets - crossing * sharpness
        large_drag = resize(drag, frame.size)
        dragged = sample(unbrushed, large_drag, smooth=True)
        brushed = rgba(in_relief(dragged.rgb, large_drag.z * self.relief), dragged.alpha)

        under = Underpainting(filtered, structure, drag, self.chart(small), self.width(small))
        paint, even_drag = self.overpainted(small, under, step)
        over = enlarged(frame, small, paint, even_drag, step)
        return switch(self.strokes, unbrushed, switch(self.overpaint, brushed, over))

    def width(self, frame: Frame) -> Scalar:
        is_on_screen = abs(self.anchor - _ANCHOR_ORDER.index("screen")) < 0.5
        return frame.pixels(self.stroke_scale) * self.pattern_size_by_paint(frame, is_on_screen)

    def chart(self, frame: Frame) -> Chart:
        charts = surface_chart(frame, exact_chart), camera_chart(frame), screen_chart(frame)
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
        charts = surface_chart(frame, exact_chart), camera_chart(frame)
        anchored = (stroke.along(chart) + waver.loosely(chart) for chart in charts)
        on_screen = stroke.on_screen(frame) + waver.on_screen(frame) * flat
        return switch(self.anchor, *anchored, on_screen)
