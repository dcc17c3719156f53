"""Finding what passes between each pixel and the next one along an axis, and exactly where.

A crossing is judged by three steps: into its first pixel, on to its second, and beyond. Reading a
neighbour is costly, so each read carries several numbers.
"""

from typing import NamedTuple

from ...pixel import (
    Offset,
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    cos,
    dot,
    floor,
    function,
    length,
    maximum,
    minimum,
    mix,
    rgba,
    rounded,
    sample,
    sqrt,
    vector,
)
from ..colour import tone_of
from ..distance import Lens, is_sky, nearness, whole_gap
from ..frame import Frame

SOURCES = {
    "geometry": "Edges of shapes, objects and colours, from the render's passes",
    "tone": "Sharp changes of tone, for pictures that have no depth or normals",
}
_AT_SKY, _ON_HULL = -1e6, 1e12
"""In place of nearness. Both spare a read, and no surface has either."""
NOISE = 0.12
"""Steps of tone up to this may be render noise, and do not help to place an edge."""
_WHOLE, _PART = 512, 0.24
"""Two of a normal's numbers share a channel, as its whole part and as the rest."""


class Steps(NamedTuple):
    """The sizes of a crossing's three."""

    before: Scalar
    across: Scalar
    after: Scalar

    @property
    def total(self) -> Scalar:
        return self.before + self.across + self.after

    @property
    def lean(self) -> Scalar:
        """Over the total, this is where anti-aliasing puts an edge, in pixels from midway."""
        return self.after - self.before

    @property
    def is_steepest(self) -> Scalar:
        """Anti-aliasing spreads a change, which belongs to its steepest step."""
        # The small margin settles ties, which are common in flat colours.
        return self.across > maximum(self.before + 1e-4, self.after - 1e-4)


class Shape(NamedTuple):
    """What the surface does at a crossing."""

    gap: Scalar
    """A jump in depth, as a share of the distance."""
    turn: Scalar
    """The total of the distances between normals."""
    turn_lean: Scalar
    is_sharp: Scalar
    """Whether most of that is on the middle step."""
    crease: Scalar
    """The turn, on the steepest step, if the surface itself folds and not only its shading."""
    fold_offset: Scalar
    """Where the two sides of that fold meet, in pixels from midway."""
    is_blended: Scalar
    """Whether the normals are anti-aliased, which shortens them."""
    begins_nearer: Scalar
    is_bare: Scalar
    """0 on and beside a mesh outline, which is a line already."""
    carried: Scalar
    """The total of the steps of one more picture, which travels with the others for nothing."""
    carried_lean: Scalar
    next_tag: Scalar
    """So does the second pixel's tag."""


@function
def steps_of(picture: Scalar, axis: Offset) -> Steps:
    across = abs(sample(picture, axis) - picture)
    return Steps(sample(across, -axis), across, sample(across, axis))


class Surface(NamedTuple):
    """All that `changes_along` reads."""

    packed: Rgba
    """The normal in two channels, a picture to carry, and the nearness."""
    tag: Scalar
    """Negative where the normal is short."""
    angle: Scalar
    """Of one pixel."""


class Change(NamedTuple):
    packed: Rgba
    """That of nearness, of the normal and of the carried picture, with the first pixel's tag."""
    nearest: Scalar


class Changes(NamedTuple):
    """Over a crossing's three steps, each packed as a `Change` is."""

    before: Rgba
    across: Rgba
    after: Rgba
    nearest: Scalar


@function
def change_between(here: Rgba, there: Rgba, tag: Scalar) -> Change:
    slope, both = there.alpha - here.alpha, there.rgb.x - here.rgb.x
    whole = rounded(both)
    x, y, z = whole * (1 / _WHOLE), (both - whole) * (1 / _PART), there.rgb.y - here.rgb.y
    turn = sqrt(x * x + y * y + z * z)
    carried = maximum(abs(there.rgb.z - here.rgb.z) - NOISE, 0)
    return Change(rgba(vector(slope, turn, carried), tag), maximum(here.alpha, there.alpha, 1e-12))


def changes_along(surface: Surface, axis: Vector) -> Changes:
    across, nearest = change_between(surface.packed, sample(surface.packed, axis), surface.tag)
    return Changes(sample(across, -axis), across, sample(across, axis), nearest)


def shape_of(changes: Changes, lens: Lens, angle: Scalar) -> Shape:
    """Call it inside a function that uses it up, or the compositor stores each of its parts."""
    before, across, after, nearest = changes
    slope, turn, carried, tag = across.rgb.x, across.rgb.y, across.rgb.z, across.alpha
    turns = Steps(before.rgb.y, turn, after.rgb.y)
    others = Steps(before.rgb.z, carried, after.rgb.z)

    # At a fold, the middle slope lies between the other two. At a jump it does not.
    low, high = minimum(before.rgb.x, after.rgb.x), maximum(before.rgb.x, after.rgb.x)
    # Depth alone would show every facet of a smooth mesh, and normals alone every bump of a map.
    tilt = mix(nearest, 1, lens.is_orthographic) * angle
    is_folded = (high - low) * tilt > (abs(low * high) + tilt * tilt) * 0.1
    return Shape(
        maximum(slope - high, low - slope) / whole_gap(lens, nearest),
        turns.total,
        turns.lean,
        turn > before.rgb.y + after.rgb.y,
        turns.total * turns.is_steepest * is_folded,
        clamp((slope - after.rgb.x) / (before.rgb.x - after.rgb.x)) - 0.5,
        minimum(tag, after.alpha) < 0,
        slope < 0,
        maximum(high - low, abs(slope)) < _ON_HULL / 2,
        others.total,
        others.lean,
        abs(after.alpha),
    )


def surface_of(frame: Frame, carried: Scalar, tag: Scalar) -> Surface:
    """A tag is any number above 0."""
    near = mix(nearness(frame), _AT_SKY, is_sky(frame)) + (frame.hull > 0.02) * _ON_HULL
    normal = frame.normal
    both = floor(normal.x * _WHOLE + 0.5) + normal.y * _PART
    signed = tag * ((dot(normal, normal) < 0.99) * -2 + 1)
    angle = length(frame.camera_up) / frame.height
    packed = rgba(vector(both, normal.z, carried), near)
    return Surface(packed, signed, angle)


def chord(angle: Scalar) -> Scalar:
    """The distance between two normals that are this far apart."""
    return sqrt(2 - cos(angle) * 2)


def tone_edge(frame: Frame, axis: Vector) -> tuple[Scalar, Scalar]:
    """The size of a step in the picture's tone, and its offset."""
    radius = maximum(frame.height / 270, 3)
    steps = steps_of(blur(tone_of(frame.source.rgb), radius), axis)
    # The blur's middle weight is about 1.2 / radius. Only the tip of the peak tells where it is.
    size = steps.across * steps.is_steepest * (radius / 1.2)
    return size, steps.lean / (steps.total - minimum(steps.before, steps.after) * 3)
