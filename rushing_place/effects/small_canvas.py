"""Painting on a canvas of half the frame's size, and enlarging the paint with its edges sharp.

A canvas's `step` is the frame's pixels to one of its own, along a side: 1 or 2.
"""

import copy
from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    floor,
    function,
    maximum,
    picked,
    resize,
    rgba,
    sample,
    vector,
    wide_blur,
)
from .colour import tone_of
from .flow import along_edges
from .frame import Frame

_FLAT, _THIRD = vector(1, 1, 0), vector(0, 0, 1)
_GRAIN = 3e-4
"""Tone that varies by less than this, as a square, may be render noise."""


class Enlarging(NamedTuple):
    paint: Rgba
    """The paint less a share of the picture, and that share."""
    push: Vector


def shrunk(frame: Frame, step: Scalar, own: Scalar, reach: Scalar) -> Frame:
    """The frame on the canvas. Its picture's alpha is `own`: what is not, it fills from `reach`."""
    small = copy.copy(frame)
    small.size = size = maximum(floor(frame.size / step), 1)
    small.cut_before, small.cut_after = frame.cut_before / step, frame.cut_after / step
    small.pixel = picked(frame.pixel, size) * (1 / step)
    # A mean across a silhouette would lie on neither surface.
    small.rest, small.control = picked(frame.rest, size), picked(frame.control, size)
    small.depth, small.subject = picked(frame.depth, size), picked(frame.subject, size)
    kept = resize(rgba(frame.image.rgb * own, own), size)
    small.image = small.source = spread_over_gaps(kept, (reach * 2 + 24) / step, size)
    return small


@function
def spread_over_gaps(kept: Rgba, radius: Scalar, size: Vector) -> Rgba:
    """Fills what is transparent or masked out with nearby colour, so that it leaves no fringe."""
    nearby, is_gap = wide_blur(kept, radius, size), kept.alpha < 0.02
    weight = maximum(nearby.alpha * is_gap + kept.alpha, 1e-6)
    return rgba((nearby.rgb * is_gap + kept.rgb) * (1 / weight), kept.alpha)


@function
def sharpened(paint: Vector, model: Rgba, pixel: Vector, amount: Scalar) -> Enlarging:
    """Where paint follows an edge of the model, the full-size picture will give that edge.

    This is the guided filter of He and Sun (2015). Strokes' own edges are made steeper instead.
    """
    tone = tone_of(model.rgb)
    soft = blur(rgba(paint, tone), amount * 2)
    fine, true = paint - soft.rgb, tone - soft.alpha
    moments = blur(vector(tone_of(fine) * true, true * true, model.alpha), amount * 2)
    share = clamp(moments.x * 1.3 / (moments.y + _GRAIN)) * (moments.z > 0.999)
    crisp = fine * (share * -1.3 + 1.7) + paint

    # A pixel beside an edge takes its colour from further out, away from where the edges are.
    weight = dot(abs(fine), vector(1, 1, 1))
    edges = blur((pixel + _THIRD) * weight, amount * 3)
    push = (pixel * edges.z - edges) * ((share * -2 + 2) / (edges.z + 0.004))
    return Enlarging(rgba(crisp - model.rgb * share, share), push)


@function
def mean_of_two(picture: Rgba, one: Vector, other: Vector) -> Rgba:
    a, b = sample(picture, one, smooth=True), sample(picture, other, smooth=True)
    return rgba((a.rgb + b.rgb) * 0.5, (a.alpha + b.alpha) * 0.5)


def enlarged(frame: Frame, small: Frame, paint: Vector, drag: Vector, step: Scalar) -> Rgba:
    """Each pixel takes its colour from `drag` away, as a mean along edges that takes out grain."""
    found = sharpened(paint, small.image, small.pixel, step - 1)
    along = along_edges(paint, small.size) * 0.65
    # The steps of the canvas's own pixels go first.
    smooth = mean_of_two(found.paint, along * (step - 1), along * (1 - step))
    large = resize(smooth, frame.size)
    whole = rgba(clamp(frame.image.rgb * large.alpha + large.rgb), frame.image.alpha)
    # Both places to read are enlarged as one picture.
    middle = (drag + found.push) * step
    one, other = middle + along, middle - along
    places = resize(rgba(one * _FLAT + _THIRD * other.x, other.y), frame.size)
    return mean_of_two(whole, places.rgb, vector(places.rgb.z, places.alpha))
