"""Laying the strokes of dry media over form, and building a tone out of them."""

import math
from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    clamp,
    dot,
    function,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    smoothstep,
    vector,
)
from .anchors import Chart
from .form import layer_on
from .fractal import octave
from .grain import pixel_steps
from .scribbles import MEAN, SCRIBBLES, STROKE_WIDTH

# The directions in which strokes follow one another, in degrees, and their leans toward the viewer.
_LAYERS = (140, 0.1), (65, -0.1)
_THINNEST = 1.5  # pixels
_STEEPEST = 300  # a ratio of foreshortening
_FULL_LAYERS = vector(0.16, 0.2, 0.26)
"""How much each of the first layers holds before the next begins."""


class Scribbles(NamedTuple):
    """The channels of `SCRIBBLES`, each with a mean of 1, laid in two directions."""

    main: Vector
    crossing: Vector


class Layers(NamedTuple):
    """Each is a place across the strokes and along them, and how much of it a texel spans."""

    first: Vector
    second: Vector
    swap: Scalar
    """How far the second leads."""


@function
def scribbled(place: Vector) -> Vector:
    """At one of the `Layers`. Coming closer fades finer strokes in."""
    scale, zoom = octave(place.z)
    at = vector(place.y * 0.7 * scale, place.x * scale)
    return mix(SCRIBBLES.at(at), SCRIBBLES.at(at * 2), smoothstep(0.2, 0.8, zoom)) * (1 / MEAN)


@function
def scribble_layers(
    place: Vector, across: Vector, upward: Vector, width: Scalar, angle: Scalar
) -> Layers:
    chart = Chart(place, across, upward)
    steps, texel = pixel_steps(across, upward), maximum(width, _THINNEST) / STROKE_WIDTH
    layers = [layer_on(*chart, angle + math.radians(turn), lift(lean)) for turn, lean in _LAYERS]
    # A jump at a silhouette, or where the sky's map meets itself, says nothing of their size.
    is_jump = steps.most > steps.least * _STEEPEST
    slopes = (mix(maximum(each.slope, steps.most * 0.35), steps.least, is_jump) for each in layers)
    first, second = (
        vector(each.place.x, each.place.y, slope * texel)
        for each, slope in zip(layers, slopes, strict=True)
    )
    # Strokes that run into the distance would be stubs, so there the others lead.
    swap = smoothstep(1.25, 1.9, layers[1].slope / layers[0].slope)
    swap *= ramp(1.6, 2.6, steps.most / steps.least)
    return Layers(first, second, swap)


def scribbles_on(chart: Chart, width: Scalar, angle: Scalar) -> Scribbles:
    """With strokes about `width` pixels wide."""
    *places, swap = scribble_layers(*chart, width, angle)
    first, second = map(scribbled, places)
    return Scribbles(mix(first, second, swap), mix(second, first, swap))


@function
def built_up(load: Scalar, main: Vector, crossing: Vector, breadth: Scalar) -> Scalar:
    """Strokes whose mean is `load`. Darker tones go over the lighter ones, and then across them."""
    starts = vector(0, _FULL_LAYERS.x, _FULL_LAYERS.x + _FULL_LAYERS.y)
    layers = minimum(maximum(-starts + load, 0), _FULL_LAYERS)
    rest = (load - dot(layers, vector(1, 1, 1))) * (dot(main, vector(1, 1, 1)) + crossing.y) * 0.25
    point = dot(layers, vector(main.x, main.y, crossing.x)) + rest
    return mix(point, load * mix(main.z, crossing.z, clamp(load) * 0.4), breadth)


@function
def pressed(shading: Scalar, pressure: Scalar) -> Scalar:
    """The load of graphite for a tone. The hand leaves the palest tones out."""
    load = maximum(shading - 0.025, 0) * pressure
    return load * (load * 1.6 + 1)


@function
def cover_of(load: Scalar) -> Scalar:
    """Each further stroke adds less, as the tooth fills up."""
    return 1 - 1 / (load * (load * 0.8 + 1) + 1)
