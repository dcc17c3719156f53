"""Reading other pixels. Beyond the border of a picture, its nearest pixel repeats."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .graph import Op, node
from .maths import floor, maximum, sqrt
from .values import Scalar, V, Vector, lift, vector

AXES = vector(1, 0), vector(0, 1)
"""One pixel to the right, and one up."""
PICKED_AT = 0.375
"""The middle would lie between two pixels of a picture that is twice as large."""
HALVING_RADIUS = 2.9
"""Halving a picture and stretching it again blurs it this much."""
SOFTENING_RADIUS = 2.12


def sample(picture: V, offset: Vector, *, smooth: bool = False) -> V:
    """The value `offset` pixels to the right and up: the nearest pixel's, or bilinear."""
    return type(picture)(node(Op.SAMPLE, [picture.node, offset.node], smooth, picture.channels))


def blur(picture: V, radius: Scalar | float) -> V:
    """Blur with `blur_weights` along each axis. The radius is the same for every pixel."""
    return type(picture)(node(Op.BLUR, [picture.node, lift(radius).node], None, picture.channels))


def blur_weights(radius: float) -> NDArray[np.float32]:
    """A Gaussian whose deviation is a third of the radius, cut at the radius rounded up."""
    reach = math.ceil(max(radius, 0))
    weights = np.exp(-4.5 * (np.arange(-reach, reach + 1) / max(radius, 1e-6)) ** 2)
    return (weights / weights.sum()).astype(np.float32)


def softened(picture: V) -> V:
    """Blurred by 1, 2, 1 along each axis, for the cost of one sample. It never goes below 0."""
    return type(picture)(node(Op.SOFTEN, [picture.node], channels=picture.channels))


def steepness(picture: Vector) -> Vector:
    """Eight times the slope of each channel, by Sobel's weights. It costs under two samples."""
    return Vector(node(Op.STEEPNESS, [picture.node], channels=3))


def resize(picture: V, size: Vector, span: Vector | None = None) -> V:
    """Stretch bilinearly to a whole number of pixels. Only pictures of one size can meet.

    With a `span`, it is stretched to that, and cut off or extended at the right and the top.
    """
    args = [picture.node, size.node, (size if span is None else span).node]
    return type(picture)(node(Op.RESIZE, args, True, picture.channels))


def picked(picture: V, size: Vector) -> V:
    """The same with no mixing: each pixel is the one at `PICKED_AT` along its sides."""
    args = [picture.node, size.node, size.node]
    return type(picture)(node(Op.RESIZE, args, False, picture.channels))


def half_of(size: Vector) -> Vector:
    return maximum(floor(size * 0.5), 1)


def halved(picture: V, size: Vector) -> V:
    """A picture of this size at half of it. Pixels are averaged in pairs, so nothing flickers.

    An odd side loses its last pixel. Fitting that in would skip every other one near the middle.
    """
    return resize(picture, half_of(size), size * 0.5)


def unhalved(small: V, size: Vector) -> V:
    """Stretched back to where `halved` took it from, even if it has been shrunk further."""
    return resize(small, size, half_of(size) * 2)


def quartered(small: V, size: Vector) -> V:
    """A picture of this size that is halved already, at half of that and covering the same."""
    return resize(small, half_of(size * 0.5))


def halved_blur(picture: V, radius: Scalar, size: Vector) -> V:
    """At half the size, and blurred so that it has this radius once it is stretched again."""
    return small_blur(halved(picture, size), radius)


def small_blur(small: V, radius: Scalar) -> V:
    """The same for a picture that is halved already."""
    return blur(small, sqrt(radius * radius - HALVING_RADIUS**2) * 0.5)


def medium_blur(picture: V, radius: Scalar, size: Vector) -> V:
    """The same as `blur` to the eye from a radius of 3, and faster from about 8."""
    return unhalved(halved_blur(picture, radius, size), size)


def wide_blur(picture: V, radius: Scalar, size: Vector) -> V:
    """A blur done on a smaller copy of a picture of this size, at a fraction of the cost."""
    return unhalved(blur(quartered(halved(picture, size), size), radius * 0.25), size)


@dataclass(frozen=True)
class Texture:
    """A small repeating table, made by code. Row 0 is at the bottom."""

    name: str
    make: Callable[[], NDArray[np.floating]]
    size: tuple[int, int]
    smooth: bool = False

    @cached_property
    def texels(self) -> NDArray[np.float32]:
        """Height by width by three channels."""
        width, height = self.size
        made = self.make().reshape(height, width, -1)
        return np.ascontiguousarray(np.broadcast_to(made, (height, width, 3)), dtype=np.float32)

    def at(self, place: Vector) -> Vector:
        """The value at a place measured in texels, whose centres lie at the halves."""
        return Vector(node(Op.LOOKUP, [place.node], self, 3))


@dataclass(frozen=True)
class Picture:
    """A repeating picture that the user can supply in place of a built-in one."""

    size: Vector  # the input that stands for it
    built_in: Texture

    def at(self, uv: Vector) -> Vector:
        """The value, read bilinearly, at a place that runs from 0 to 1 across it."""
        return Vector(node(Op.LOOKUP, [uv.node, self.size.node], self.built_in, 3))
