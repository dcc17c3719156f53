"""Halftone: one dot in each cell of a grid, as large as the tone is dark."""

from functools import partial

from ..pixel import Scalar, Vector, function, maximum, minimum, mix, sqrt, switch, vector
from .anchors import camera_chart
from .colour import with_contrast
from .form import form_chart, surface_place
from .frame import Frame
from .lanes import clear_spacing, soft_line
from .marks import MarkEffect
from .noise import SMOOTH_NOISE
from .parameters import REFERENCE_HEIGHT, Choice, Number, Toggle
from .screens import Cell, cell_in_rows, printed_cell
from .spots import (
    covered,
    diamond_spot,
    dot_steepness,
    elliptical_spot,
    round_spot,
    softly_covered,
    square_spot,
)

SHAPES = {
    "round": "Round dots, as in a newspaper",
    "line": "Straight lines that swell",
    "square": "Squares, with a net of paper between them",
    "diamond": "Diamonds, which meet in a chequer at mid grey",
    "elliptical": "Ovals, which join into chains",
}

_grain = partial(Number, section="Grain", when={"anchor": ("screen",)})
_MOST_FRAYING = 0.37  # pixels
_FINEST_SMOOTH = 2.8  # pixels between dots on the frame, whose grey edges keep every tone


@function
def unstretched(offset: Vector, size: Vector, share: Scalar) -> Vector:
    """A place in an oblong cell, such that a dot keeps its shape for as long as it fits."""
    fullness = minimum(maximum(share * 2, 0.1), 1)
    stretch = sqrt(minimum(maximum(size.x / size.y, fullness), 1 / fullness))
    return abs(offset) * vector(stretch, 1 / stretch)


@function
def soft_bars(place: Vector, size: Vector, share: Scalar, is_line: Scalar) -> Scalar:
    """Smooth lines or squares, whose thin straight gaps would otherwise beat against the pixels."""
    sides = mix(vector(1, 1) * sqrt(share), vector(1, share), is_line)
    return soft_line(place.x, sides.x, size.x) * soft_line(place.y, sides.y, size.y)


class Halftone(MarkEffect):
    """Dots on a grid, as in a newspaper."""

    boil_wave = 0

    shape = Choice(SHAPES, tip="The shape of the dots")
    density = Number(135, range=(4, 600), tip="Dots up the height of the frame")
    contrast = Number(1, range=(0, 4), tip="How strongly brightness changes the dots' size")
    angle = Number(45, range=(-180, 180), unit="degrees", tip="How far the grid is turned")
    negative = Toggle(False, tip="Draw dots of paper on a ground of ink")
    grain_strength = _grain(0.15, tip="How ragged the printing is")
    grain_scale = _grain(2, range=(0.5, 64), unit="pixels", tip="The size of the grain at 1080p")

    def coverage(self, frame: Frame) -> Scalar:
        lightness = with_contrast(self.lightness(frame), self.contrast)
        share = mix(1 - lightness, lightness, self.negative)
        # Between texels, so that the grain is no stronger where each lies on a pixel.
        noise = SMOOTH_NOISE.at(
            frame.place(REFERENCE_HEIGHT / self.grain_scale) + vector(0.25, 0.25)
        )
        # Grain fades out toward both ends, which keeps tone and leaves black and white clean.
        share += noise.x * (self.grain_strength * 2 * (self.anchor < 0.5)) * share * (1 - share)

        # A cell of few pixels has few tones. Grain also frays its dots, which gives those between.
        fraying = minimum(self.grain_strength * 3, _MOST_FRAYING) * ~self.smooth
        cell = self.cell(frame, vector(noise.y, noise.z) * fraying)
        place = unstretched(*cell, share)
        spots = square_spot(place), diamond_spot(place), elliptical_spot(place)
        threshold = switch(self.shape, round_spot(place), abs(cell.offset.y), *spots)
        spacing = sqrt(cell.size.x * cell.size.y)
        dots = softly_covered(threshold, share, dot_steepness(share, spacing))
        is_line, is_square = abs(self.shape - 1) < 0.5, abs(self.shape - 2) < 0.5
        bars = soft_bars(mix(place, cell.offset, is_line), cell.size, share, is_line)
        soft = mix(dots, bars, is_line | is_square)
        return abs(switch(self.smooth, covered(threshold, share), soft) - self.negative)

    def cell(self, frame: Frame, nudge: Vector) -> Cell:
        wanted = frame.height / (self.density * self.fineness(frame))
        spacing = clear_spacing(wanted)
        charts = camera_chart(frame), form_chart(frame, surface_place(frame))
        anchored = [cell_in_rows(*chart, spacing, self.angle) for chart in charts]
        on_frame = mix(spacing, maximum(wanted, _FINEST_SMOOTH), self.smooth)
        cells = printed_cell(frame, on_frame, self.angle, nudge), *anchored
        return Cell.unpacked(switch(self.anchor, *(cell.packed() for cell in cells)))
