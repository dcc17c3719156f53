"""What the tone of a pixel's marks takes from its neighbours, and from the whole frame."""

from typing import NamedTuple

from ..pixel import (
    Scalar,
    Vector,
    blur,
    clamp,
    lift,
    maximum,
    minimum,
    mix,
    ramp,
    rgba,
    switch,
    vector,
)
from ..pixel.sampling import small_blur
from .colour import displayed, tone_of
from .distance import is_sky
from .fading import blackout, outstanding
from .frame import Frame
from .half_size import HalfSize
from .inked_sky import as_scenery, blueness, sky_parts
from .passes.coverage import peak
from .shade import distance_inside, hovering, settled, shade_radius, stops_of_shade
from .tone_settings import HasTones

_LONE_SHADE = 54
"""On a face, shade with little more of it within this many pixels at 1080p is a blemish."""


class Around(NamedTuple):
    """What depends on a pixel's neighbours."""

    into_shade: Scalar  # in pixels, up to a few
    stops: Scalar
    tone: Scalar  # of the surface: blurred widely if colours can be solid, and else barely
    cleared: Scalar
    scenery: Scalar  # 0 off the sky
    blackout: Scalar


def look_around(settings: HasTones, frame: Frame) -> Around:
    """All of it shares its blurs, and is stretched once. Only the passes in use are read."""
    half, none, radius = HalfSize(frame), lift(0), shade_radius(frame)
    stops = minimum(maximum(stops_of_shade(frame), -1), 4)
    stops = switch(settings.tone_from, none, stops, none, stops)
    tone = _if_coloured(settings, sharp_tone(frame))
    small = half.of(vector(clamp(stops + 0.5), stops, tone))
    soft = small_blur(small, radius)
    broad = blur(rgba(hovering(soft.x) + soft * vector(0, 0, 1), soft.x), radius * 2)
    level = settled(soft.x, broad.rgb)
    on_face = half.subject * ramp(0.65, 0.78, broad.rgb.z) * settings.clean_face
    # Shade along the subject's outline models it, however narrow.
    beside = maximum(soft.x, 1 - half.subject)
    company = half.wide_blur(beside, frame.pixels(lift(_LONE_SHADE))) * 2.6 - 0.78
    cleaned = mix(level, minimum(broad.alpha + 0.02, company), on_face)
    level = switch(settings.clean_face, level, cleaned)
    tone = switch(settings.solid_colours, small.z, broad.rgb.z)
    found = vector(distance_inside(level), soft.y, tone)
    cleared = half.cleared_above_ground(frame.pixels(settings.halo_size))
    whole = half.stretched(rgba(found, cleared))
    overall = _overall(settings, half, small.z)
    near, scenery = whole.rgb, overall.x * is_sky(frame)
    return Around(near.x, near.y, near.z, whole.alpha, scenery, overall.y)


def _overall(settings: HasTones, half: HalfSize, tone: Scalar) -> Vector:
    """Whether the sky is scenery, and whether the render has gone black."""
    frame = half.frame
    bright = switch(settings.tone_from, lift(1), *[frame.brightness] * 3)
    small = half.of(
        vector(bright, _if_coloured(settings, blueness(displayed(frame.surface_colour))))
    )
    mean = half.mean(
        rgba(sky_parts(half, tone, maximum(small.y, frame.is_night)), outstanding(small.x))
    )
    return half.filled_whole(vector(as_scenery(mean.rgb), blackout(mean.alpha, mean.rgb.z)))


def _if_coloured(settings: HasTones, of_colour: Scalar) -> Scalar:
    """0 unless some value needs the surfaces' colour, which costs passes."""
    if_light = switch(
        settings.spare_subject, switch(settings.clean_face, lift(0), of_colour), of_colour
    )
    by_source = switch(settings.tone_from, lift(0), if_light, of_colour, of_colour)
    return switch(settings.solid_colours, switch(settings.scenery, by_source, of_colour), of_colour)


def sharp_tone(frame: Frame) -> Scalar:
    """Of the surface's colour. A vivid one looks lighter than a grey of the same tone."""
    colour = displayed(frame.surface_colour)
    return tone_of(colour) * 0.75 + peak(colour) * 0.25
