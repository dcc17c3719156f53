"""Laying ink on a ground that may be transparent."""

from ..pixel import Rgba, Scalar, maximum, mix, rgba
from .frame import Frame


def laid(ground: Rgba, ink: Rgba, amount: Scalar) -> Rgba:
    """The ink takes the ground's place on this share of the pixel. So a clear ink erases."""
    alpha = mix(ground.alpha, ink.alpha, amount)
    # A pixel with no alpha has the colour that it would have if both were opaque.
    share = amount * (ink.alpha + 1e-12) / (alpha + 1e-12)
    return rgba(mix(ground.rgb, ink.rgb, share), alpha)


def film_alpha(frame: Frame) -> Scalar:
    """The alpha that the picture so far would have if its paper were not clear."""
    alpha = frame.image.alpha
    return maximum(alpha, frame.source.alpha * frame.earlier_clear)
