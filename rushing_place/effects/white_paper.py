"""Where a watercolour lets the paper through: thinned washes, highlights, gaps and the border."""

from ..pixel import Scalar, Vector, clamp, function, length, maximum, mix, ramp, smoothstep
from .colour import tone_of
from .pigment import load_of, past_edge


@function
def watered(
    colour: Vector, spread: Vector, stops: Scalar, subject: Scalar, firm: Scalar, air: Scalar
) -> Scalar:
    """The share of its load that a colour keeps. Broad darks give way to small ones.

    `spread` is the colour around it. Off the subject, `firm` adds to small darks and `air`
    multiplies the whole share.
    """
    mass, tone = tone_of(load_of(spread)) + clamp(stops) * 0.8, tone_of(colour)
    accent = ramp(0.05, 0.22, tone_of(spread) - tone) * ramp(0.35, 0.65, 1 - tone)
    on_set = (accent * (firm + 0.8) + 1) / (mass * 0.75 + 0.85) * air
    on_subject = (accent * 0.8 + 0.85) / (tone_of(load_of(colour)) * 0.16 + 1)
    return mix(on_set, on_subject, subject)


@function
def bareness(
    colour: Vector, stops: Scalar, subject: Scalar, broad: Vector, fine: Vector, amount: Scalar
) -> Scalar:
    """Above 0 on a highlight. Holes would spoil a face, so skin has few."""
    depth = tone_of(load_of(colour)) * mix(0.9, 0.35, subject)
    skin = ramp(0.06, 0.16, colour.x - colour.z) * ramp(0.55, 0.7, tone_of(colour))
    return amount * 3 - 2.15 - (stops + skin) * 0.45 - depth - broad.x * 0.33 - fine.z * 0.1


@function
def ragged(border: Scalar, broad: Vector, fine: Vector, subject: Scalar) -> Scalar:
    """How far into the border a pixel counts as lying. The subject is painted to the edge."""
    return border + (broad.y * 0.11 + fine.x * 0.02 - subject * 0.5) * clamp(border * 4)


@function
def covered(
    bare: Scalar, border: Scalar, broad: Vector, fine: Vector, tooth: Vector, dry_brush: Scalar
) -> Scalar:
    """The share of a load that reaches the paper. A dry brush touches only the peaks."""
    dryness = ramp(-0.2, 1.2, fine.y * 0.4 + broad.z * 0.7) * dry_brush
    missed = past_edge(maximum(bare, (border - 0.87) * 4) - tooth.x * dryness * 0.42, 0.07)
    return (1 - missed) * (1 - smoothstep(0.35, 1, border) * 0.7)


@function
def seam_between(first: Vector, second: Vector, noise: Scalar) -> Scalar:
    """Where two tries at one edge differ: up to 1 for a gap, and below 0 for an overlap."""
    kind = ramp(0.1, 0.5, noise) - ramp(0.2, 0.8, -noise) * 0.6
    return kind * ramp(0.1, 0.3, length(first - second))
