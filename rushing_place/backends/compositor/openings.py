"""Groups that mend passes where windows, cut-outs and fog mislead the renderer.

They read two extra layers. The front one stops at windows, and tells what kind of surface each
pixel meets first. The one behind sees through them.
"""

from enum import IntEnum

from bpy.types import NodeTree

from ...effects.frame import FURTHEST_SURFACE, SKY_DEPTH
from ...effects.passes.colour_and_light import light_on, within_white
from ...effects.passes.coverage import entries, peak, uncaught
from ...effects.passes.ids import number_of
from ...effects.passes.inputs import CATCHER_DEPTH
from ...pixel import (
    Rgba,
    Scalar,
    Vector,
    blur,
    clamp,
    exp2,
    fract,
    length,
    maximum,
    mix,
    ramp,
    rgba,
    sample,
    vector,
)
from .groups import Groups
from .suppliers import written_group

_ONE_PIXEL = 0.17
"""A little more than it weighs in a blur of radius 3."""


class Kind(IntEnum):
    """In order, so that ranges of them can be tested. Saved shots hold these numbers."""

    SOLID = 0
    DITHERED = 1
    """Mostly opaque. EEVEE's passes see through it at random."""
    BLENDED = 2
    """Mostly opaque. EEVEE's passes leave it out."""
    UNREAD_BLENDED = 3
    UNREAD = 4
    """Cut out by nodes that the extra layers cannot follow. From here on, the second is clear."""
    VEIL = 5
    """The faint part of a soft card."""
    WINDOW = 6
    GLASS = 7
    CLEAR = 8


def _between(kind: Scalar, first: Kind, last: Kind) -> Scalar:
    return abs(kind - (first + last) / 2) < (last - first + 1) / 2


def _openings(opening: Vector, blended: Rgba) -> dict[str, Scalar]:
    """A viewport cannot read the extra layers, and finds every surface solid."""
    kind = opening.x
    is_blended = _between(kind, Kind.BLENDED, Kind.UNREAD_BLENDED) & (blended.alpha > 0.5)
    is_window = _between(kind, Kind.WINDOW, Kind.GLASS)
    return {
        "front": is_blended | _between(kind, Kind.DITHERED, Kind.DITHERED),
        "behind": _between(kind, Kind.VEIL, Kind.GLASS),
        "window": is_window,
        "pane": (opening.y * 0.8 + 0.1) * is_window,
        "glass": _between(kind, Kind.GLASS, Kind.GLASS),
    }


def _past_fog(depth: Scalar, behind: Scalar) -> dict[str, Scalar]:
    """A ray that fog scatters gives no depth. A viewport has none behind."""
    is_lost = (depth > FURTHEST_SURFACE) & (behind > 0)
    return {"depth": depth * (1 - is_lost) + behind * is_lost}


def _layer_number(matte: Rgba, opening: Vector, pane: Scalar) -> dict[str, Vector]:
    """Given an opening in place of a matte, it is the number of the object's slot."""
    number = number_of(matte.rgb.x) + (opening.y * 0.96 + 0.02) * (opening.z > 0.5)
    return {"number": vector(mix(number, fract(number + pane) * 0.96 + 0.02, pane > 0), 1, 0)}


def _filled_depth(depth: Scalar, closed: Scalar, soft: Scalar, faint: Scalar) -> dict[str, Scalar]:
    """Cycles takes depth where a pixel's first ray stops, which may be on a faint card."""
    is_faint = ((soft > 0) & (soft < 0.5)) | (faint > 0)
    return {"depth": depth * (1 - is_faint) + closed * is_faint}


def _whole_normal(normal: Vector, normal_behind: Vector) -> dict[str, Vector]:
    """Each ray that is stopped on the way shortens Cycles' normal."""
    size = length(normal)
    return {"normal": mix(normal_behind, normal * (1 / size), size > 1e-3)}


def _without_faint(matte: Rgba, faint: Scalar) -> dict[str, Rgba]:
    """The faint surface is the one with that weight, which goes to the other."""
    (one, ones), (other, others) = entries(matte)
    is_first = abs(ones - faint) < faint * 1e-3
    is_either = is_first | (abs(others - faint) < faint * 1e-3)
    # Hashes are of any size, so mixing them could lose the smaller.
    name, stays = one * (1 - is_first) + other * is_first, 1 - is_either
    return {"matte": rgba(vector(name, ones + others * is_either, other * stays), others * stays)}


def _past_ties(number: Vector, faint: Scalar) -> dict[str, Vector]:
    """Where exactly half of EEVEE's samples stop at a veil, or all do, a neighbour must tell."""
    is_unknown = (abs(faint - 0.5) < 1e-3) | (faint > 0.999)
    for way in (vector(1, 0), vector(0, 1), vector(-1, 0), vector(0, -1)):
        number = number * (1 - is_unknown) + sample(number, way) * is_unknown
        is_unknown &= sample(is_unknown, way)
    return {"number": number}


def _past_catchers(
    depth: Scalar, normal: Vector, number: Vector, matte: Rgba, caught: Scalar
) -> dict[str, Scalar | Vector]:
    """What is seen in a shadow catcher's place is the sky, so it has no edge to draw."""
    (_, ones), (_, others) = entries(matte)
    own = uncaught(ones + others, caught)
    is_sky, is_touched = (caught > 0) & (own < 0.5), caught > 0
    thing = mix(number.x, number.z, caught > own) * (own > 0)
    ranked = vector(thing * ~is_sky, mix(own, 1 - own, is_sky), thing * is_sky)
    return {
        "depth": depth * ~is_sky + is_sky * CATCHER_DEPTH,
        "normal": normal * ~is_sky,
        "number": mix(number, ranked, is_touched),
    }


def _past_holdouts(
    depth: Scalar, normal: Vector, number: Vector, alpha: Scalar
) -> dict[str, Scalar | Vector]:
    """EEVEE keeps a holdout in its passes, though the picture has nothing there."""
    is_there = alpha > 0.02
    return {
        "depth": depth * is_there + ~is_there * SKY_DEPTH,
        "normal": normal * is_there,
        "number": mix(vector(0, 1, 0), number, is_there),
    }


def _through_glass(picture: Vector, colour_behind: Vector, exposure: Scalar) -> dict[str, Vector]:
    """Only Cycles tells the colour behind. Failing that, it is as seen and in full light."""
    exposed, broad = picture * exp2(exposure), blur(colour_behind, 6)
    is_told = peak(broad) > 1e-4
    # Blurring both alike takes out the noise, and leaves no rim where the colour changes.
    light = mix(vector(1, 1, 1), light_on(blur(exposed, 6), broad), is_told)
    return {"colour": within_white(blur(mix(exposed, colour_behind, is_told), 2)), "light": light}


def _on_backdrop(
    colour: Vector, picture: Rgba, composited: Rgba, caught: Scalar, exposure: Scalar
) -> dict[str, Vector]:
    """What the user's nodes add to the render's alpha is backdrop. A shadow on it is not colour."""
    added = clamp(composited.alpha - picture.alpha)
    backdrop = maximum(composited.rgb - picture.rgb, 0) * (1 / added)
    share = maximum(added / composited.alpha, caught * (added > 0))
    return {"colour": mix(colour, within_white(backdrop, exp2(exposure)), share)}


def _silvered(glossy_colour: Vector, diffuse_colour: Vector, matte: Scalar) -> dict[str, Scalar]:
    """A mirror's frame, and metal with a tint such as gold, keep their own colours."""
    most, least = peak(glossy_colour), -peak(-glossy_colour)
    is_bare = ramp(0.3, 0.5, most - peak(diffuse_colour) * 4)
    return {"mirror": is_bare * ramp(0.65, 0.75, least / most) * ramp(0, 0.2, matte)}


def _refracting(glass_colour: Vector, diffuse_colour: Vector) -> dict[str, Scalar]:
    return {"glass": ramp(0.1, 0.4, peak(glass_colour) - peak(diffuse_colour))}


def _under_gloss(
    colour: Vector, glossy_colour: Vector, diffuse_colour: Vector, matte: Scalar
) -> dict[str, Vector]:
    """Toward a grazing angle, gloss takes the place of the diffuse colour and would leave black."""
    whole = clamp(diffuse_colour * (0.95 / maximum(1 - peak(glossy_colour), 0.05)))
    return {"colour": mix(colour, maximum(colour, whole), ramp(0.5, 1, matte))}


def _on_water(
    colour: Vector,
    light: Vector,
    picture: Vector,
    glossy_colour: Vector,
    diffuse_colour: Vector,
    matte: Scalar,
    exposure: Scalar,
) -> dict[str, Vector]:
    """At a slant it shows what it reflects. Its own colour stands for all that is darker."""
    gloss, seen = peak(glossy_colour), within_white(blur(picture, 2), exp2(exposure))
    share = ramp(0.3, 0.6, gloss / (gloss + peak(diffuse_colour)))
    share *= ramp(0.05, 0.15, gloss) * ramp(0.5, 1, matte)
    # Clear water has only a tint, and the light through it is all noise.
    clear = (1 - ramp(0, 0.002, peak(diffuse_colour))) * ramp(0.5, 1, matte)
    colour = mix(mix(colour, maximum(colour, seen), share), maximum(seen, colour * 0.1), clear)
    # No shadow falls on a bright reflection.
    light = mix(light, maximum(light, 0.8), ramp(0.1, 0.3, peak(seen)) * share)
    return {"colour": colour, "light": mix(light, vector(1, 1, 1), clear)}


def _firm_matte(matte: Scalar) -> dict[str, Scalar]:
    """What is mostly opaque counts wholly, and what is mostly clear not at all."""
    sums = blur(vector(matte * matte, matte), 5)
    # The edge of an opaque thing comes to about 0.85.
    opacity = sums.x / sums.y
    whole = mix(clamp(blur(matte, 3) * 3 / opacity - 1), matte, ramp(0.7, 0.82, opacity))
    return {"matte": whole * (opacity > 0.47)}


def _past_air(
    matte: Scalar, objects: Rgba, facing: Vector, environment: Vector
) -> dict[str, Scalar]:
    """Volumes dim a matte in Cycles. They dim all that is listed alike, and with the same noise."""
    weight = objects.rgb.y + objects.alpha
    is_open, sees_sky = ~(weight > 0), peak(environment) > 0
    around = blur(vector(matte, weight, is_open), 3)
    cover = mix(1, clamp(maximum(weight, length(facing))), sees_sky | (around.z > _ONE_PIXEL))
    # In thick fog, no ray of a lone pixel may get through.
    is_thick = around.y < (1 - around.z) * 0.6
    is_lost = is_open & ~sees_sky & is_thick & (around.z < _ONE_PIXEL * 2.2)
    return {"matte": clamp(mix(matte * cover / weight, around.x / around.y, is_lost))}


def _under_pencil(pencil: Rgba) -> dict[str, Scalar]:
    return {"hidden": ramp(0.4, 0.6, pencil.alpha)}


def opening_groups(groups: Groups) -> list[NodeTree]:
    return [
        written_group(groups, _openings, "Which layer has each pixel's passes"),
        written_group(groups, _layer_number, "What an extra layer sees, as a number"),
        written_group(groups, _filled_depth, "Depth with no specks from soft cards"),
        written_group(groups, _past_fog, "Depth with no specks from fog"),
        written_group(groups, _whole_normal, "Normals with no noise from soft cards or fog"),
        written_group(groups, _without_faint, "Cryptomatte with faint surfaces left out"),
        written_group(groups, _past_ties, "Numbers with no specks from dithered cards"),
        written_group(groups, _past_catchers, "Passes that take shadow catchers for sky"),
        written_group(groups, _past_holdouts, "Passes that take holdouts for sky"),
        written_group(groups, _through_glass, "Colour and light behind a window, or in a mirror"),
        written_group(groups, _on_backdrop, "Colour with what the compositor puts behind"),
        written_group(groups, _silvered, "Where a mirror is"),
        written_group(groups, _refracting, "Where glass shows what is in it or behind it"),
        written_group(groups, _under_gloss, "The colour of lacquer, at any slant"),
        written_group(groups, _on_water, "Colour and light with what water reflects"),
        written_group(groups, _past_air, "A matte as it would be in clear air"),
        written_group(groups, _firm_matte, "A matte in which nothing is half there"),
        written_group(groups, _under_pencil, "Where Grease Pencil hides what other passes show"),
    ]
