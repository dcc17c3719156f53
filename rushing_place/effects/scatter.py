"""Finding the nearest of a scatter of dots that stay on a surface, and are round on screen.

A dot is a vector: the way to it in pixels, and how far it has grown, from 0 to 1.
"""

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    cross,
    dot,
    floor,
    fract,
    function,
    length,
    lift,
    maximum,
    minimum,
    mix,
    sqrt,
    vector,
)
from .fractal import octave
from .lanes import lane_at, line_number
from .stipple_table import DOTS, GROWTH, SLICES, STEPS, STIPPLE_DOTS, TEXELS

_ROW_GROWTH = 0.15


@function
def even_dot(place: Vector, across: Vector, upward: Vector, spacing: Scalar) -> Vector:
    """Of an even scatter, `spacing` pixels apart. A slant would squeeze it into chains."""
    area = cross(across, upward).z
    scale, zoom = octave(sqrt(abs(area)) * spacing)
    inside = fract(place * (scale * (1 / DOTS))) * (TEXELS - 1e-3)
    middle = floor(inside) + vector(0.5, 0.5)
    found = STIPPLE_DOTS.at(middle + vector(0, floor(zoom * (SLICES - 1e-3)) * TEXELS))
    way = (found * (255 / STEPS) - 128 / STEPS + middle - inside) * (DOTS / TEXELS / (scale * area))
    # Every dot is whole, or not yet begun, where one octave hands over to the next.
    growth = maximum(minimum(minimum(found.z, 1 - found.z) * 2, GROWTH), 1e-4)
    grown = clamp((zoom - found.z) / growth + 0.5)
    return vector(cross(way, upward).z, cross(across, way).z, grown)


@function
def strewn_dot(place: Vector, across: Vector, upward: Vector, spacing: Scalar) -> Vector:
    """Of a looser scatter that is the same at any slant: dots are strewn along lanes."""
    change = vector(across.y, upward.y)
    slope = length(change)
    normal = change / slope
    course = vector(normal.y, -normal.x)
    row = lane_at(place.y, slope, spacing, lift(1))
    number, from_middle = line_number(row.middle), row.offset * row.width * 0.5
    pace, lean = (dot(vector(across.x, upward.x), each) for each in (course, normal))
    gap = spacing * spacing / row.width
    scale, zoom = octave(abs(pace) * gap)
    along = (place.x - lean * from_middle + number * 7.3) * scale
    cell = floor(along)
    # By the end of an octave, a new dot has come midway between each two.
    turn = fract(cell * 0.625 + number * 5) * (1 - _ROW_GROWTH)
    grown = clamp((zoom * (zoom * 0.34 + 0.66) - turn) * (1 / _ROW_GROWTH))
    is_new = abs(along - cell - 0.5) < minimum(grown * 4, 0.25)
    column = cell + mix(along - cell > 0.5, 0.5, is_new)
    own = fract(line_number(column / scale) + number * 3)
    jitter = (fract(own * 13) - 0.5) * minimum(gap, spacing)
    onward = (column - along) / (scale * pace) + jitter
    sideways = (own - 0.5) * row.width - from_middle
    return course * onward + normal * sideways + vector(0, 0, mix(1, grown, is_new))
