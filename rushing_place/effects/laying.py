"""Laying ink on a ground that may be transparent."""

from ..pixel import Rgba, Scalar, Vector, clamp, maximum, mix, rgba
from .frame import Frame
from .passes.coverage import peak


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


def on_its_paper(frame: Frame) -> Vector:
    """The picture so far, with paper wherever it is transparent."""
    return mix(frame.earlier_paper, frame.image.rgb, frame.image.alpha)


def off_its_paper(frame: Frame, colour: Vector) -> Rgba:
    """The reverse, after more was drawn: as transparent as that ink allows."""
    return lifted(colour, frame.earlier_paper, frame.image.alpha * ~frame.earlier_clear)


def lifted(colour: Vector, paper: Vector, least_alpha: Scalar) -> Rgba:
    """The thinnest ink that gives this colour when it is laid on that paper."""
    alpha = maximum(clamp(peak((paper - colour) / maximum(paper, 1e-3))), least_alpha)
    return rgba(clamp(paper + (colour - paper) / alpha), alpha)
