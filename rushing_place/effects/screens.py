"""The cells of a halftone screen, on the frame or in rows that follow form."""

from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    cos,
    cross,
    dot,
    fract,
    function,
    length,
    lift,
    mix,
    rgba,
    rounded,
    sin,
    sqrt,
    switch,
    turned,
    vector,
)
from .anchors import Chart, camera_chart
from .form import form_chart, surface_place
from .frame import Frame
from .lanes import lane_at, line_number, soft_line
from .spots import covered, dot_steepness, round_spot, softly_covered

# In pixels. Off the grid's own symmetry, so that a dot grows by one pixel at a time.
_OFF_CENTRE = vector(0.2, 0.32)
_TWIST = 0.7  # pixels across a cell


class Cell(NamedTuple):
    offset: Vector  # from -1 to 1 along its row, and across it
    size: Vector  # in pixels

    def packed(self) -> Rgba:
        return rgba(vector(self.offset.x, self.offset.y, self.size.x), self.size.y)

    @classmethod
    def unpacked(cls, packed: Rgba) -> "Cell":
        return cls(packed.rgb * vector(1, 1), vector(packed.rgb.z, packed.alpha))


def printed_cell(frame: Frame, spacing: Scalar, angle: Scalar, nudge: Vector) -> Cell:
    """The screen repeats in whole pixels, so that it cannot beat against them.

    `nudge` moves the place at which each pixel reads it.
    """
    near, far = cos(angle) * spacing, sin(angle) * spacing
    row = vector(rounded(near / frame.pixel_aspect), rounded(far))
    column = vector(rounded(far / frame.pixel_aspect) * -1, rounded(near))
    width = sqrt(cross(row, column).z * frame.pixel_aspect)
    offset = on_lattice(frame.whole_pixel + nudge, row, column) * vector(2, 2) + vector(-1, -1)
    return Cell(offset, vector(width, width))


@function
def on_lattice(pixel: Vector, row: Vector, column: Vector) -> Vector:
    """A pixel's place in its cell, on the lattice of these two steps."""
    place = pixel + _OFF_CENTRE
    inside = fract(vector(cross(place, column).z, cross(row, place).z) / cross(row, column).z)
    # Along the pixels or their diagonals, a whole side of a spot would be inked at once.
    is_aligned = abs(row.x * row.y * (abs(row.x) - abs(row.y))) < 0.5
    twist = is_aligned * _TWIST / (abs(row.x) + abs(row.y))
    return fract(inside + vector(inside.y - 0.5, 0.5 - inside.x) * twist)


@function
def cell_in_rows(
    place: Vector, across: Vector, upward: Vector, spacing: Scalar, angle: Scalar
) -> Cell:
    """Rows follow form, and cells follow one another along them, square on screen at any slant."""
    normal, course = vector(-sin(angle), cos(angle)), vector(cos(angle), sin(angle))
    height, change = dot(place, normal), vector(dot(across, normal), dot(upward, normal))
    slope = length(change)
    row = lane_at(height, slope, spacing, lift(0))
    # The chart's steps for one pixel along the row, and for one unit straight across it on screen.
    onward = (across * change.y - upward * change.x) / slope
    sideways = (across * change.x + upward * change.y) / (slope * slope)
    # Where a row runs toward the viewer, depth counts its cells. Each row has its own point of
    # change, so that these form no seam.
    depth, bias = vector(0, 0, 1), line_number(row.middle) * 0.25 + 0.1
    course = mix(course, depth, abs(dot(onward, course)) < abs(onward.z) * bias)
    along = dot(place - sideways * (height - row.middle), course)
    column = lane_at(along, abs(dot(onward, course)), spacing, lift(0))
    return Cell(vector(column.offset, row.offset), vector(column.width, row.width))


def anchored_cell(frame: Frame, anchor: Scalar, density: Scalar, angle: Scalar) -> Cell:
    """For any anchor. The angle is exact, so that several screens can make a rosette."""
    pairs = zip(camera_chart(frame), form_chart(frame, surface_place(frame)), strict=True)
    chart = Chart(*(switch(anchor, view, view, form) for view, form in pairs))
    in_rows = cell_in_rows(*chart, frame.height / density, angle)
    on_grid = cell_on_grid(frame.place(lift(1)), frame.height, density, angle)
    return Cell(*(switch(anchor, a, b, b) for a, b in zip(on_grid, in_rows, strict=True)))


@function
def cell_on_grid(place: Vector, height: Scalar, density: Scalar, angle: Scalar) -> Cell:
    """On a turned grid, from a place that is measured in heights of the frame."""
    offset = fract(turned(place * density, angle)) * vector(2, 2) + vector(-1, -1)
    return Cell(offset, vector(1, 1) * (height / density))


@function
def round_dots(share: Scalar, offset: Vector, size: Vector, smooth: Scalar) -> Scalar:
    """How much of a pixel is covered by dots that fill `share` of their cells."""
    spot, steepness = round_spot(offset), dot_steepness(share, sqrt(size.x * size.y))
    return mix(covered(spot, share), softly_covered(spot, share, steepness), smooth)


@function
def swelling_lines(share: Scalar, offset: Vector, size: Vector, smooth: Scalar) -> Scalar:
    """The same for lines along the rows."""
    return mix(covered(abs(offset.y), share), soft_line(offset.y, share, size.y), smooth)
