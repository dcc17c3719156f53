"""A look's picture taken apart into layers that a compositor can stack in linear light.

Effects mix displayed colours, in any order, and later ones alter what earlier ones drew. So
`sort_change` follows the stack, and keeps an estimate of the picture without its lines, and without
its marks too. `peel_layer` then solves for the layer that turns each estimate into the picture
above it. The stack is exact whatever the estimates are. They decide only how clean each layer is.

An effect takes part through its `layers`, named "marks" or "lines" or in its `plate_inks`, and
through its `backing`, which may give:

- `fresh`: how much of the pixel it starts again, so that nothing drawn earlier is left;
- `ground`: what it starts again from. Without one, that is its own picture;
- `margin`: how much of the pixel it clears beside a line;
- `sheet`: a colour that it multiplies everything by;
- the ink of each plate, as `plate_1_ink` and so on.
"""

from typing import NamedTuple

from ..pixel import Rgba, Scalar, Vector, clamp, dot, floor, maximum, minimum, mix, rgba
from .colour import WHITE, displayed, linear_light
from .passes.coverage import peak

_THIN = 16
_ROUNDING = 2e-5
"""A difference in light that is only the arithmetic's, and needs no layer to cover it."""
_HALF_STEPS = 2048
"""Half floats hold these steps of alpha exactly. Rounding it later would show in dark pixels."""


class Sorted(NamedTuple):
    colour: Rgba
    unlined: Rgba
    marked: Scalar
    lined: Scalar
    plated: Scalar


class Peeled(NamedTuple):
    layer: Rgba
    """In linear light, premultiplied."""
    beneath: Rgba


class Plated(NamedTuple):
    layer: Rgba
    filtered: Vector
    """The light that the plates so far let through."""


def sort_change(
    before: Rgba,
    after: Rgba,
    colour: Rgba,
    unlined: Rgba,
    marked: Scalar,
    lined: Scalar,
    plated: Scalar,
    fresh: Scalar,
    ground: Rgba,
    sheet: Vector,
    marks: Scalar,
    lines: Scalar,
    margin: Scalar,
    has_marks: Scalar,
    has_lines: Scalar,
    has_plates: Scalar,
) -> Sorted:
    """Share out what one effect changed among colour, plates, marks and lines"""
    before, colour, unlined = (
        rgba(mix(each.rgb, ground.rgb, fresh) * sheet, mix(each.alpha, ground.alpha, fresh))
        for each in (before, colour, unlined)
    )
    marked, lined, plated = (each * ~fresh for each in (marked, lined, plated))
    # What an effect with no layers does belongs to whatever lies uppermost, even thinly.
    under_lines = ~(has_marks | has_lines | has_plates) * ~clamp(lined * _THIN)
    unlined = _moved(unlined, unlined, before, marks)
    return Sorted(
        _moved(colour, before, after, under_lines * ~clamp(marked * _THIN) * ~plated),
        _moved(unlined, before, after, under_lines | has_marks | has_plates),
        mix(marked, 1, marks),
        mix(lined, 1, lines | margin),
        plated | (has_plates * fresh),
    )


def _moved(picture: Rgba, start: Rgba, end: Rgba, amount: Scalar) -> Rgba:
    alpha = picture.alpha + (end.alpha - start.alpha) * amount
    return rgba(picture.rgb + (end.rgb - start.rgb) * amount, clamp(alpha))


def peel_layer(picture: Rgba, beneath: Rgba, filtered: Vector, cover: Scalar) -> Peeled:
    """The layer that gives a picture when it is laid over what is beneath"""
    shown = clamp(picture.rgb)
    light, under = linear_light(shown), linear_light(clamp(beneath.rgb)) * filtered
    seen = clamp(1 - beneath.alpha * ~cover / picture.alpha)
    # A share of displayed colour is another share of light, or edges would have a fringe.
    ink = linear_light(clamp((shown - displayed(under) * ~seen) / seen)) - under
    share = (dot(light - under, ink) + seen * 1e-4) / (dot(ink, ink) + 1e-4)
    darker = (under - light - _ROUNDING) / maximum(under, _ROUNDING)
    lighter = (light - under - _ROUNDING) / maximum(1 - under, 0.25)
    share = _stepped(clamp(maximum(share * (seen > 1e-4), peak(maximum(darker, lighter)))))
    alpha = share * picture.alpha
    left = mix((picture.alpha - alpha) / (1 - alpha), beneath.alpha, alpha > 0.9999)
    return Peeled(rgba((light - under * ~share) * picture.alpha, alpha), rgba(beneath.rgb, left))


def plate_layer(
    picture: Rgba, filtered: Vector, cover: Scalar, ink: Vector, plated: Scalar
) -> Plated:
    """One ink of a print, as a layer to multiply by"""
    cover = cover * plated * (picture.alpha > 0)
    white = linear_light(WHITE)
    passed = minimum(linear_light((ink - 1) * cover + 1) / white, 1)
    alpha = _stepped(1 - (linear_light(WHITE * ~cover) / white).x)
    return Plated(rgba(passed - ~alpha, alpha), filtered * passed)


def colour_layer(picture: Rgba) -> Rgba:
    """What lies beneath all the other layers"""
    return rgba(linear_light(clamp(picture.rgb)) * picture.alpha, picture.alpha)


def _stepped(alpha: Scalar) -> Scalar:
    return floor(alpha * _HALF_STEPS + 0.95) * (1 / _HALF_STEPS)
