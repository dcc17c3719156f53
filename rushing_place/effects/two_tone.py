"""Two-tone: the picture pressed into a dark range and a light one, or lit like an X-ray."""

import math
from collections.abc import Callable
from functools import partial

from ..pixel import (
    AXES,
    Scalar,
    Vector,
    clamp,
    function,
    lift,
    maximum,
    mix,
    power,
    sample,
    smoothstep,
    switch,
    vector,
    wide_blur,
)
from .distance import Lens, lens_of
from .frame import Frame
from .inks import InkEffect
from .lines import edges
from .parameters import Choice, Number, Toggle

_ranges = partial(Number, when={"x_ray": (False,)})
_background = partial(Number, section="Background", when={"depth_mask": (True,)})
_x_ray = partial(Number, section="X-Ray", when={"x_ray": (True,)})


class TwoTone(InkEffect):
    """Soft two-tone shading, with the background set apart, or an X-ray glow."""

    split = _ranges(0.5, tip="The tone at which dark turns to light")
    softness = _ranges(0.15, tip="How far to each side of the split the change spreads")
    dark_range = _ranges(0.4, tip="How much of their brightness dark tones keep")
    light_start = _ranges(0.8, tip="The tone at which the light range begins")
    light_range = _ranges(0.18, tip="How much of their variation light tones keep")

    depth_mask = Toggle(True, section="Background", tip="Set apart what lies far from the camera")
    background_depth = _background(
        50, range=(0, 100_000), unit="metres", tip="The distance at which the background begins"
    )
    background_fade = _background(
        10, range=(0, 100_000), unit="metres", tip="How far to each side the change spreads"
    )
    background_tone = _background(0.55, tip="The tone toward which the background fades")
    background_strength = _background(0.7, tip="How fully the background takes that tone")

    x_ray = Toggle(False, label="X-Ray", section="X-Ray", tip="Dim surfaces and make edges glow")
    x_ray_contrast = _x_ray(1.6, range=(0.1, 8), label="Contrast", tip="How deep mid tones sink")
    x_ray_opacity = _x_ray(0.75, label="Opacity", tip="How bright surfaces are")
    glow = _x_ray(0.25, range=(0, 4), tip="How much bright surfaces bleed")
    edge_glow = _x_ray(1, range=(0, 4), tip="How brightly silhouettes and creases shine")
    glow_size = _x_ray(32, range=(4, 256), unit="pixels", tip="How far glow spreads at 1080p")
    find_in = Choice(
        edges.SOURCES, section="X-Ray", when={"x_ray": (True,)}, tip="Where edges are looked for"
    )

    def coverage(self, frame: Frame) -> Scalar:
        depth, fade = self.background_depth, self.background_fade
        far = smoothstep(depth - fade, depth + fade, frame.depth) * self.background_strength
        tone = switch(self.x_ray, self.two_ranges(frame), self.radiograph(frame))
        return 1 - clamp(switch(self.depth_mask, tone, mix(tone, self.background_tone, far)))

    def two_ranges(self, frame: Frame) -> Scalar:
        tone, softness = frame.tone, self.softness * self.size_by_paint(frame)
        is_light = smoothstep(self.split - softness, self.split + softness, tone)
        return mix(tone * self.dark_range, tone * self.light_range + self.light_start, is_light)

    def radiograph(self, frame: Frame) -> Scalar:
        body = power(frame.tone, self.x_ray_contrast) * self.x_ray_opacity
        on_edge = switch(self.find_in, _beside(frame, _in_geometry), _beside(frame, _in_tone))
        # An edge is two pixels wide at any size of frame, so its halo is scaled to match.
        bright = vector(body, on_edge * frame.pixels(lift(2.5)))
        halo = wide_blur(bright, frame.pixels(self.glow_size), frame.size)
        return body + halo.x * self.glow + (on_edge * 0.4 + halo.y * 0.6) * self.edge_glow


def _beside(frame: Frame, find: Callable[[Frame, Vector], Scalar]) -> Scalar:
    """The pixels on both sides of each edge."""
    found = [(find(frame, axis), axis) for axis in AXES]
    return maximum(*(each | sample(each, -axis) for each, axis in found))


@function
def is_edge(changes: edges.Changes, lens: Lens, angle: Scalar) -> Scalar:
    shape = edges.shape_of(changes, lens, angle)
    is_crease = shape.crease > edges.chord(lift(math.radians(40)))
    return ((shape.gap > 0.02) | is_crease) & shape.is_bare


def _in_geometry(frame: Frame, axis: Vector) -> Scalar:
    surface = edges.surface_of(frame, lift(0), lift(1))
    return is_edge(edges.changes_along(surface, axis), lens_of(frame), surface.angle)


def _in_tone(frame: Frame, axis: Vector) -> Scalar:
    return edges.tone_edge(frame, axis)[0] > 0.15
