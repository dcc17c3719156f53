"""What an artist takes from the scene, and how the work peters out toward the edge of the sheet."""

from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    clamp,
    function,
    length,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    smoothstep,
    switch,
    vector,
)
from .colour import WHITE, displayed, tone_of
from .distance import is_sky, remoteness
from .fading import unfaded
from .frame import Frame
from .half_size import HalfSize
from .passes.coverage import peak
from .shade import stops_of_shade

OWN_COLOUR_TIP = "How much it works from surfaces' own colour and light. At 0, from the picture"
HALO_TIP = "How much the work thins out behind silhouettes, and round the subject"
BORDER_TIP = "How far in from the frame's edge the work thins out, at 1080p"
_HALO_SIZE = 150  # pixels at 1080p


class Motif(NamedTuple):
    colour: Vector
    stops: Scalar
    """Of shade, from -1.5 in strong light to 3."""


def by_passes(own_colour: Scalar) -> Scalar:
    """How far the work goes by light and by the subject. It sets in early, but not at a jump."""
    return clamp(own_colour * 4)


@function
def part_own(seen: Vector, own: Vector, stops: Scalar, clear: Scalar, amount: Scalar) -> Motif:
    """What is not `clear` is known only from the picture."""
    stops = mix(stops_by_tone(seen), maximum(minimum(stops, 3), -1.5), clear * by_passes(amount))
    return Motif(mix(seen, own, amount * clear), stops)


@function
def stops_by_tone(colour: Vector) -> Scalar:
    return maximum((0.42 - tone_of(colour) * 0.6 - peak(colour) * 0.4) * 3.4, -1.5)


def on_white(picture: Rgba) -> Vector:
    return mix(WHITE, picture.rgb, picture.alpha)


def motif_of(frame: Frame, picture: Rgba, own_colour: Scalar, shown: Scalar) -> Motif:
    """Fog and a fade to black are only in the picture, so it counts for more there.

    `shown` is how much of the picture the fade leaves.
    """
    seen, clear = on_white(picture), shown * (1 - frame.haze) * picture.alpha
    own = displayed(frame.surface_colour), stops_of_shade(frame)
    return _by_choice(own_colour, seen, part_own(seen, *own, clear, own_colour))


def small_motif(half: HalfSize, picture: Rgba, own_colour: Scalar) -> Motif:
    """The same at half size."""
    frame = half.frame
    seen = half.of(rgba(on_white(picture), switch(own_colour, lift(0), stops_of_shade(frame))))
    own = half.of(rgba(displayed(frame.surface_colour), (1 - frame.haze) * picture.alpha))
    clear = unfaded(half, seen.rgb, half.sky) * own.alpha
    found = part_own(seen.rgb, own.rgb, seen.alpha, clear, own_colour)
    return _by_choice(own_colour, seen.rgb, found)


def _by_choice(own_colour: Scalar, seen: Vector, own: Motif) -> Motif:
    colour = switch(own_colour, seen, own.colour)
    return Motif(colour, switch(own_colour, stops_by_tone(seen), own.stops))


@function
def in_focus(place: Vector, distance: Scalar) -> Scalar:
    off_middle = length(place * vector(1, 0.6))
    return (1 - smoothstep(0.2, 0.5, off_middle)) * (1 - ramp(0.05, 0.3, distance)) * 0.9


def care(frame: Frame) -> Scalar:
    """How exact the hand is: most on the subject, and next on what is near and in the middle."""
    distance = remoteness(frame) | is_sky(frame)
    return maximum(frame.subject, in_focus(frame.still_place(lift(1)), distance))


def left_by_halo(half: HalfSize, halo: Scalar) -> Scalar:
    """The share of its strength that the work keeps. The sky has no detail to clear away."""
    cleared = half.cleared_above_ground(half.frame.pixels(lift(_HALO_SIZE))) * (1 - half.subject)
    return switch(halo, lift(1), 1 - cleared * halo * ~half.sky)


def into_border(frame: Frame, width: Scalar) -> Scalar:
    """0 within a border this wide at 1080p, and 1 at the frame's edge. Its corners are round."""
    corner = frame.whole_size * vector(frame.pixel_aspect, 1) * 0.5
    beyond = abs(frame.still_place(frame.height)) - corner
    inset = maximum(beyond * (1 / frame.pixels(width)) + vector(1, 1), 0)
    return switch(width, lift(0), length(inset))
