"""How a drawing takes the sky: as paper, as the night, or as far-off scenery."""

from ..pixel import Scalar, Vector, maximum, minimum, ramp, vector
from .colour import chroma_of
from .half_size import HalfSize
from .passes.coverage import peak


def sky_parts(half: HalfSize, tone: Scalar, blue: Scalar) -> Vector:
    """Where the sky is light, where it is dark and not blue, and where it is open at all."""
    dark = (1 - ramp(0.25, 0.4, tone)) * (1 - blue)
    return vector(ramp(0.4, 0.55, tone), dark, 1) * (half.sky > 0.99)


def has_dark_things(mean: Vector) -> Scalar:
    """From the mean of `sky_parts`. Most HDRIs do, and a night with a moon or clouds does not."""
    return ramp(0.05, 0.15, mean.x / mean.z) * ramp(0.03, 0.1, mean.y / mean.z)


def as_scenery(mean: Vector) -> Scalar:
    """1 if the sky's darks are things, and not the night. Pixel by pixel they would be blots."""
    return maximum(has_dark_things(mean), ramp(0.5, 0.75, mean.x / mean.z))


def blueness(colour: Vector) -> Scalar:
    """1 for a displayed colour that is blue or violet. Such a sky, if it is dim, is the night."""
    return _as_hue(colour.z - minimum(colour.x, colour.y), colour)


def colourfulness(colour: Vector) -> Scalar:
    """0 for a displayed colour that is grey or black."""
    return _as_hue(chroma_of(colour), colour)


def _as_hue(difference: Scalar, colour: Vector) -> Scalar:
    """A sky keeps its hue as it dims. As paper again, it would flash white on the way to black."""
    return ramp(0.05, 0.12, difference / minimum(peak(colour) * 2.5 + 0.02, 1))
