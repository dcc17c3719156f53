"""Swatches: shading with marks that the artist drew."""

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    cos,
    cross,
    dot,
    exp2,
    floor,
    fract,
    function,
    length,
    log2,
    maximum,
    minimum,
    mix,
    ramp,
    sin,
    switch,
    vector,
)
from .form import anchor_places, form_chart
from .frame import Frame
from .marks import MarkEffect
from .noise import BLUE_NOISE, SMOOTH_NOISE
from .parameters import Image, Number, Toggle
from .strokes import stroke_size
from .swatch_atlas import ROWS, SIZE, TILE, TILE_STEP, atlas_from
from .swatch_scans import SWATCH
from .woven_strokes import WOVEN_STROKES

_SIZES = 2  # that the tile is laid at, in an octave
_LEANS = 1.5  # the same, in a slope of one in one
_PATCH = 0.6  # of a swatch: the width of the swells of noise whose contours bound the patches


@function
def patch_noise(place: Vector, size: Vector) -> Vector:
    """Noises from -1 to 1 that are fixed to the surface, at a steady size on screen."""
    slanted = vector(place.x + place.z * 0.73, place.y + place.z * 0.31) * size.x
    coarse, fine = SMOOTH_NOISE.at(slanted), SMOOTH_NOISE.at(slanted * 2)
    return mix(coarse, fine, size.y) * (size.y * (1 - size.y) * 1.6 + 1)


@function
def tiles_per_unit(slope: Scalar, pixels: Scalar, noise: Scalar) -> Scalar:
    """A scale in steps, so that marks stay put until their patch is drawn again at another."""
    level = log2(maximum(slope * pixels, 1e-12)) * -_SIZES
    return exp2(floor(level + noise * 0.4 + 0.5) * (1 / _SIZES))


@function
def place_in_tiles(
    place: Vector, across: Vector, upward: Vector, pixels: Scalar, angle: Scalar, noise: Vector
) -> Vector:
    """Where to read a tile that is `pixels` wide on screen. Its rows follow form."""
    normal, course = vector(-sin(angle), cos(angle)), vector(cos(angle), sin(angle))
    rise = vector(dot(across, normal), dot(upward, normal))
    onward = across * rise.y - upward * rise.x
    course = mix(
        course, vector(0, 0, 1), abs(dot(onward, course)) < abs(onward.z) * (noise.y * 0.3 + 0.6)
    )
    run, slope = vector(dot(across, course), dot(upward, course)), length(rise)
    wide, tall = (
        tiles_per_unit(each, pixels, noise.x) for each in (abs(cross(run, rise).z) / slope, slope)
    )
    # The lean that a slant gives to the tile is undone in steps too.
    lean = floor(dot(run, rise) * wide / (slope * slope * tall) * _LEANS + noise.x * 0.4 + 0.5)
    height = dot(place, normal) * tall
    # Each patch shows another part of the tile, so that no repeat lines up.
    shift = vector(0.381, 0.573) * (floor(noise.x * 1.3 + 0.5) + log2(wide * tall * tall) * 6)
    return fract(vector(dot(place, course) * wide - height * lean * (1 / _LEANS), height) + shift)


class Swatches(MarkEffect):
    """Shading with your own marks, from a strip of swatches that runs from light to dark."""

    strip = Image(WOVEN_STROKES, prepare=atlas_from, tip="A drawing or scan of swatches in a row")
    swatch_size = Number(
        190, range=(16, 2160), unit="pixels", tip="The height of one swatch at 1080p"
    )
    angle = Number(0, range=(-180, 180), unit="degrees", tip="How far the marks are turned")
    smooth = Toggle(
        True, tip="Keep the marks' soft edges. Off, every pixel is exactly ink or paper"
    )

    def coverage(self, frame: Frame) -> Scalar:
        ink = ramp(0.003, 0.997, 1 - self.lightness(frame))
        pixels = frame.pixels(self.swatch_size) * (TILE / SWATCH) / self.fineness(frame)
        chart = form_chart(frame, switch(self.anchor, *anchor_places(frame, frame.height / pixels)))
        noise = patch_noise(chart.place, stroke_size(chart, pixels * (SWATCH / TILE * _PATCH)))
        place = place_in_tiles(*chart, pixels, self.angle, noise)

        height = (
            self.strip.at(vector((ink * (TILE - 1) + 0.5) / TILE, 1 - 1 / SIZE[1])).x / TILE_STEP
        )
        slot = maximum(floor(height - 1e-3), 0)
        pair = self.strip.at(vector(place.x, (slot * ROWS + place.y * TILE + 1) / SIZE[1]))
        # Patch by patch, one swatch gives way to the next. That adds as much ink as it takes.
        toward = clamp(height - slot)
        swing = (pair.z * 2 - 1) * minimum(toward, 1 - toward)
        soft = mix(pair.x, pair.y, toward + swing)
        return switch(self.smooth, soft > BLUE_NOISE.at(place * TILE).x * 0.7 + 0.15, soft)
