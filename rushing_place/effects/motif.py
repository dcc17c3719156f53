"""What an artist takes from the scene, and how the work peters out toward the edge of the sheet."""

from typing import NamedTuple

from ..pixel import (
    Rgba,
    Scalar,
    Vector,
    clamp,
    length,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    smoothstep,
    switch,
    vector,
    wide_blur,
)
from .colour import displayed, tone_of
from .distance import is_sky, nearness, remoteness
from .frame import Frame
from .passes.coverage import peak
from .shade import stops_of_shade
from .toning import clearing

OWN_COLOUR_TIP = "How much it works from surfaces' own colour and light. At 0, from the picture"
HALO_TIP = "How much the work thins out behind silhouettes, and round the subject"
BORDER_TIP = "How far in from the frame's edge the work thins out, at 1080p"
_HALO_SIZE = 150  # pixels at 1080p


class Motif(NamedTuple):
    colour: Vector
    stops: Scalar
    """Of shade, from -1.5 in strong light to 3."""


def motif_of(frame: Frame, picture: Rgba, own_colour: Scalar) -> Motif:
    """Fog and a fade to black are only in the picture, so it counts for more there."""
    seen = mix(vector(1, 1, 1), picture.rgb, picture.alpha)
    clear = (
        (1 - frame.haze)
        * clamp(wide_blur(peak(seen), frame.height / 6, frame.size) * 25)
        * picture.alpha
    )
    own = mix(seen, displayed(frame.surface_colour), own_colour * clear)
    by_tone = (0.42 - tone_of(seen) * 0.6 - peak(seen) * 0.4) * 3.4
    stops = switch(own_colour, by_tone, mix(by_tone, minimum(stops_of_shade(frame), 3), clear))
    return Motif(switch(own_colour, seen, own), maximum(stops, -1.5))


def care(frame: Frame) -> Scalar:
    """How exact the hand is: most on the subject, and next on what is near and in the middle."""
    off_middle = length(frame.still_place(lift(1)) * vector(1, 0.6))
    in_focus = (1 - smoothstep(0.2, 0.5, off_middle)) * (1 - ramp(0.05, 0.3, remoteness(frame)))
    return maximum(frame.subject, in_focus * ~is_sky(frame) * 0.9)


def left_by_halo(frame: Frame, halo: Scalar) -> Scalar:
    """The share of its strength that the work keeps. The sky has no detail to clear away."""
    radius = frame.pixels(lift(_HALO_SIZE))
    cleared = clearing(nearness(frame), frame.subject, frame.camera_span, radius, frame.size)
    return switch(halo, lift(1), 1 - cleared * halo * ~is_sky(frame))


def into_border(frame: Frame, width: Scalar) -> Scalar:
    """0 within a border this wide at 1080p, and 1 at the frame's edge. Its corners are round."""
    beyond = (
        abs(frame.still_place(frame.height))
        - frame.whole_size * vector(frame.pixel_aspect, 1) * 0.5
    )
    inset = maximum(beyond * (1 / frame.pixels(width)) + vector(1, 1), 0)
    return switch(width, lift(0), length(inset))
