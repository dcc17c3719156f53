"""Logarithms, powers and angles from sums and products, which cost the compositor far less."""

import math

from ..pixel import Scalar, function, maximum, minimum, mix, polynomial, sqrt

_ROOTS = 5
HIGH_ROOT = 2**_ROOTS
_JUST_UNDER_ONE = 1 - 2**-24
# Least-squares fits that are exact at both ends, so that one range meets the next.
_HALVINGS = (1.284904, -0.033828, 0.822425, 1.436611, 0)
_ARCTANGENT = (-0.01180724, 0.05290499, -0.11668568, 0.19364794, -0.33263972, 0.99997788)


def power_above(value: Scalar) -> Scalar:
    """The least power of two that is not under a positive value, exactly (Rump, 2009).

    It is a multiple of the gap to the float below. The limit keeps compilers from merging steps.
    """
    return (value - minimum(value * _JUST_UNDER_ONE, 1e30)) * 2**24


def halvings(share: Scalar) -> Scalar:
    """`-log2` of a share from a half to 1, within 0.0002, and always under 1."""
    return polynomial(1 - share, *_HALVINGS)


def high_root(value: Scalar) -> Scalar:
    """Near 1, it changes as the natural logarithm does, over `HIGH_ROOT`."""
    for _ in range(_ROOTS):
        value = sqrt(value)
    return value


def near_log2(value: Scalar) -> Scalar:
    """`log2` of a positive value: within 0.006 over four doublings each way, and 2% over 13."""
    root = high_root(value)
    return (root - 1 / root) * (HIGH_ROOT / 2 / math.log(2))


def near_exp2(power: Scalar) -> Scalar:
    """`exp2` within 1% from -2 to 2. Beyond, it still rises, and is above 0."""
    part = power * (math.log(2) / 8)
    root = (part * 0.5 + 1) * part + 1
    for _ in range(3):
        root *= root
    return root


@function
def cube_root(value: Scalar) -> Scalar:
    """Within 0.0001 from 0.005 to 1: a guess from square roots, and one of Halley's steps."""
    root = sqrt(sqrt(value * sqrt(sqrt(value)))) * 0.97
    cube = root * root * root
    return root * (value * 2 + cube) / (cube * 2 + value)


@function
def bearing_of(y: Scalar, x: Scalar) -> Scalar:
    """`atan2`, within 0.000003."""
    across, up = abs(x), abs(y)
    slope = minimum(across, up) / maximum(across, up)
    angle = polynomial(slope * slope, *_ARCTANGENT) * slope
    angle = abs((up > across) * (-math.pi / 2) + angle)
    return abs((x < 0) * -math.pi + angle) * mix(1, -1, y < 0)


@function
def northing_of(rise: Scalar, level: Scalar, reach: Scalar) -> Scalar:
    """The height of a ray on Mercator's map. It falls short by a thousandth at 80 degrees."""
    # The hyperbolic tangents of half of it and of a quarter, where the series is short.
    half = rise / (reach + level)
    quarter = half / (sqrt(1 - half * half) + 1)
    return polynomial(quarter * quarter, 4 / 7, 4 / 5, 4 / 3, 4) * quarter
