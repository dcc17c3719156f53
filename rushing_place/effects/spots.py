"""Turning thresholds into ink that covers an exact share of the area."""

import math

from ..pixel import Scalar, maximum, sqrt

# Render noise and rounding must not leave stray marks on pure black and white.
_CLEAN_MARGIN = 0.002


def covered(threshold: Scalar, share: Scalar) -> Scalar:
    """1 on `share` of an area over which `threshold` is spread evenly from 0 to 1."""
    return threshold < share * (1 + 2 * _CLEAN_MARGIN) - _CLEAN_MARGIN


def disc_share(radius_squared: Scalar) -> Scalar:
    """The share of a unit square that a disc at its middle covers."""
    # Past a radius of a half, the sides cut off four caps. This fits their area.
    chord_squared = maximum(radius_squared * 4 - 1, 0)
    caps = sqrt(chord_squared) * chord_squared * (chord_squared * -0.0842 + 0.655)
    return radius_squared * math.pi - caps
