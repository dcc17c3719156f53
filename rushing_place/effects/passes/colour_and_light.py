"""A surface's own colour, and the light that falls on it."""

from typing import NamedTuple

from ...pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    dot,
    exp2,
    function,
    length,
    lift,
    maximum,
    minimum,
    mix,
    power,
    ramp,
    rgba,
    sqrt,
    switch,
    vector,
)
from ..colour import LUMINANCE, WHITE
from .coverage import coverage, is_cycles, peak
from .ingredients import given
from .steadying import steadied

_USUAL_COLOUR = 0.3
"""What the estimate takes a surface in full light to reflect."""
_MOST_LIGHT = 1.7
"""What is brighter than this light would make it is taken for pale paint."""
_FACING_SHEEN, _GRAZING_SHEEN = 0.07, 0.35
_OPAQUE = 0.999
_GLARE = 5
"""A sky that is this many times as bright as white begins to lose its colour."""
_BLACK = vector(0, 0, 0)
HALF_BRIGHT = 0.55
"""The light at which the square of `brightness` is a half."""


class _Parts(NamedTuple):
    """The colours that add up to a surface's own, as in clear air."""

    diffuse: Vector
    metal: Vector
    glass: Vector
    painted: Vector
    glowing: Vector
    emission: Vector
    """The light given out, of which `glowing` is the colour if the material names no other."""


def within_white(light: Vector, gain: Scalar | float = 1, share: Scalar | float = 1) -> Vector:
    """The same hue after a gain, dimmed if need be until no channel is over 1.

    A `share` is that of the pixel from which the light comes, and is then its limit.
    """
    return light * (share / maximum(peak(light), share / lift(gain)))


@function
def light_on(seen: Vector, colour: Vector) -> Vector:
    """The light that makes a colour look as seen. In a channel that it lacks, light is white."""
    trace = peak(colour) * 0.02
    return (seen + trace * peak(seen) / peak(colour)) / (colour + trace)


def _metalness() -> Scalar:
    """The sheen on plastic is white, and no part of its colour. On metal it is all there is."""
    gloss = given.glossy_colour
    diffuse = peak(given.diffuse_colour)
    # Black plastic has more sheen than colour too, but less than a metal that has any paint on it.
    sheen = mix(_FACING_SHEEN, _GRAZING_SHEEN, diffuse > 1e-3)
    is_bare = ramp(4, 12, peak(gloss) / (diffuse + 1e-4)) * ramp(1, 1.3, peak(gloss) / sheen)
    is_tinted = ramp(0.1, 0.3, (peak(gloss) + peak(-gloss)) / peak(gloss))
    # A pixel on the metal's edge has some diffuse colour from its neighbour.
    return maximum(is_bare, is_tinted, ramp(0.02, 0.1, blur(is_bare, 2)))


def _parts() -> _Parts:
    found = coverage()
    gain = 1 / maximum(found.clear, 0.01)
    # A shadow catcher has colour in these passes, but none in the picture.
    unhidden = 1 - given.caught / (found.weight + given.caught + 1e-9)

    def cleared(colour: Vector) -> Vector:
        colour = switch(given.has_catcher, colour, colour * unhidden)
        return switch(given.has_air, colour, colour * gain)

    # Cycles adds the glow of the day's haze to that of surfaces.
    veil = given.veil * ((1 - found.weight) * is_cycles())
    unveiled = maximum(given.emission - veil, 0) * (found.weight > 0)
    emission = switch(given.has_air, given.emission, unveiled * gain)
    emission = switch(given.has_emission, _BLACK, emission)
    scatters = (peak(given.volume_direct) > 0) & is_cycles()
    # Any other volume's glow cannot be taken out, so on a lit surface it is not counted.
    in_glow = 1 - ramp(0.95, 0.98, found.clear)
    in_glow *= ~scatters & ~(peak(given.veil) > 0) & (peak(given.diffuse_colour) > 0)
    # AOVs and normals are not dimmed, but lack the samples that scatter on the way.
    arrived = mix(1, length(given.facing) / found.cover, scatters)
    painted = switch(given.has_paint, _BLACK, given.painted)
    is_unnamed = ~(peak(painted) > 0)
    counts = switch(given.has_air, is_unnamed, is_unnamed & ~in_glow)
    return _Parts(
        cleared(given.diffuse_colour),
        switch(given.has_metal, _BLACK, cleared(given.glossy_colour) * _metalness()),
        switch(given.has_glass, _BLACK, cleared(given.glass_colour)),
        switch(given.has_air, painted, painted / arrived),
        within_white(emission, exp2(given.exposure), counts),
        emission,
    )


def _laid_over() -> Rgba:
    """What has no passes of its own, and so counts as it is seen."""
    under = switch(given.is_eevee, rgba(_BLACK, 0), given.blended)
    over = switch(given.has_pencil, rgba(_BLACK, 0), given.pencil)
    left = 1 - over.alpha
    return rgba(under.rgb * left + over.rgb, under.alpha * left + over.alpha)


def _sky(cover: Scalar) -> Vector:
    """Its part of the pixel's light. On a silhouette in fog, the open sky beside it tells."""
    is_open = ~(cover > 0)
    near = blur(is_open, 3)
    beside = blur(given.picture * is_open, 3) * ((1 - cover) / near)
    edge = switch(given.has_air, given.environment, mix(given.environment, beside, near > 1e-3))
    # The shadow on a catcher is light, and not colour.
    bare = mix(given.picture, given.environment * (given.alpha > _OPAQUE), given.caught > 0)
    by_pass = mix(edge, switch(given.has_catcher, given.picture, bare), is_open)
    plain = mix(given.sky * (1 - cover), given.picture, is_open)
    return switch(given.has_sky_pass, plain, by_pass)


def _with_catchers(falling: Vector, cover: Scalar) -> tuple[Vector, Scalar]:
    """They have no light in any pass. A shadow darkens the sky, or makes clear film opaque."""
    caught, sky = given.caught * ~(cover > 0), peak(given.environment)
    of_sky = mix(1, peak(given.picture) / sky, sky > 0)  # A black sky shows no shadow.
    left = clamp(mix(1 - given.alpha, of_sky, given.alpha > _OPAQUE))
    # Squared, a shadow that halves the light is well under the usual threshold of shade.
    shadowed = mix(falling, WHITE * (left * left), caught > 0)
    has_any = given.has_catcher
    return switch(has_any, falling, shadowed), switch(has_any, cover, cover + caught)


def surface_colour() -> Vector:
    parts, cover, exposed = _parts(), coverage().cover, exp2(given.exposure)
    own = parts.diffuse
    for is_there, part in (
        (given.has_metal, parts.metal),
        (given.has_glass, parts.glass),
        (given.has_paint, parts.painted),
        (given.has_emission, parts.glowing),
    ):
        own = switch(is_there, own, own + part)
    sky = _sky(cover)
    dimmed = within_white(sky, exposed, 1 - cover)
    # Dimmed to fit, a low sun would be darker than the sky around it.
    glaring = mix(dimmed, WHITE * (1 - cover), ramp(_GLARE, _GLARE * 8, peak(sky) * exposed))
    behind = clamp(own + switch(given.has_sky_pass, dimmed, glaring))
    blended = _laid_over()
    over = within_white(blended.rgb, exposed / blended.alpha)
    laid = clamp(mix(behind, over, clamp(blended.alpha)))
    return switch(given.is_eevee, switch(given.has_pencil, behind, laid), laid)


def _falling(parts: _Parts) -> tuple[Vector, Vector, Vector]:
    """The light on diffuse colour, on metal and on glass."""
    # Other renderers' passes have the colour in them, and a file may have only the picture.
    reflected = maximum(given.picture - given.emission - given.volume_direct, 0)
    seen = light_on(reflected, parts.diffuse + parts.metal + parts.glass)
    lit = light_on(given.lit_direct + given.lit_indirect, parts.diffuse)

    def found(own: Vector, guess: Vector) -> Vector:
        return switch(given.is_file, own, mix(guess, own, given.diffuse_direct.x > -0.5))

    def both(direct: Vector, indirect: Vector) -> Vector:
        return switch(given.has_bounces, direct, direct + indirect)

    diffuse = both(given.diffuse_direct, maximum(given.diffuse_indirect, 0))
    return (
        found(diffuse, mix(seen, lit, given.lit_direct.x > -0.5)),
        found(both(given.glossy_direct, given.glossy_indirect), seen),
        found(both(given.glass_direct, given.glass_indirect), seen),
    )


def light() -> Vector:
    parts, exposed = _parts(), exp2(given.exposure)
    on_diffuse, on_metal, on_glass = _falling(parts)
    diffuse, glowing = peak(parts.diffuse), peak(parts.glowing)
    # What has no colour, like the sky, is in full light.
    own = glowing * maximum(peak(parts.emission) * exposed, 1) + 1e-6
    total, weights = on_diffuse * (diffuse * exposed) + own, diffuse + glowing + 1e-6
    for is_there, weight, falling, gain in (
        # Reflections are noisy, so they count only where there is little else.
        (given.has_metal, peak(parts.metal) * 0.1, on_metal, exposed),
        (given.has_glass, peak(parts.glass), on_glass, exposed),
        # Their top step is the same under any lamp, so an exposure for strong ones must not dim it.
        (
            given.has_paint,
            peak(parts.painted),
            light_on(parts.emission, parts.painted),
            maximum(exposed, 1),
        ),
    ):
        total = switch(is_there, total, total + falling * (weight * gain))
        weights = switch(is_there, weights, weights + weight)
    falling, cover = _with_catchers(maximum(total * (1 / weights), 0), coverage().cover)
    steady = steadied(falling, cover, given.facing, given.size)
    return mix(WHITE, steady, clamp(cover * 2) * (1 - clamp(_laid_over().alpha)))


def brightness() -> Scalar:
    """It nears 1 and never clips, so that edges between bright things stay anti-aliased."""
    light = maximum(dot(given.picture, vector(*LUMINANCE)), 0)
    return sqrt(light / (light + exp2(-given.exposure) * HALF_BRIGHT))


def _estimated_brightness() -> Scalar:
    """Most of a broad change in brightness is taken for light, and hue and detail for colour."""
    broad = blur(peak(given.picture), given.size.y / 120)
    return minimum(power(maximum(broad, 1e-4) / _USUAL_COLOUR, 0.75), _MOST_LIGHT)


def estimated_colour() -> Vector:
    return within_white(given.picture / _estimated_brightness())


def estimated_light() -> Vector:
    return WHITE * _estimated_brightness()
