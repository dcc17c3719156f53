"""Logarithms, powers and angles as series, since the C library takes one pixel at a time.

Each is within a few units of a float's last place. Whole powers of two are exact, both ways.
"""

import math
from collections.abc import Sequence

from .primitives import Words
from .registers import Register

_MANTISSA_BITS, _EXPONENT_OF_ONE = 23, 127
_BITS_OF_ROOT_HALF = 0x3F3504F3
# Each part is short, so that its product with a whole number is exact.
_PARTS_OF_PI = (3.140625, 9.675025939941406e-4, math.pi - 3.140625 - 9.675025939941406e-4)


def log2(w: Words, number: Register) -> Register:
    exponent = (w.bits(number) - _BITS_OF_ROOT_HALF) >> _MANTISSA_BITS
    near_one = w.bits(w.bits(number) - (exponent << _MANTISSA_BITS))
    ratio = (near_one - 1) / (near_one + 1)
    terms = [2 / math.log(2) / power for power in range(1, 10, 2)]
    return w.pick(number > 0, ratio * _sum(w, ratio * ratio, terms) + w.f(exponent), 0)


def exp2(w: Words, power: Register) -> Register:
    power = w.least(w.most(power, -_EXPONENT_OF_ONE), _EXPONENT_OF_ONE)
    nearest = w.llvm("floor", power + 0.5)
    terms = [math.log(2) ** order / math.factorial(order) for order in range(8)]
    scale = w.bits((w.whole(nearest) + _EXPONENT_OF_ONE) << _MANTISSA_BITS)
    return _sum(w, power - nearest, terms) * scale


def sine(w: Words, angle: Register) -> Register:
    rest, sign = _within_half_turn(w, angle)
    terms = [(-1) ** order / math.factorial(2 * order + 1) for order in range(7)]
    return _sum(w, rest * rest, terms) * rest * sign


def cosine(w: Words, angle: Register) -> Register:
    rest, sign = _within_half_turn(w, angle)
    terms = [(-1) ** order / math.factorial(2 * order) for order in range(7)]
    return _sum(w, rest * rest, terms) * sign


def arctan2(w: Words, y: Register, x: Register) -> Register:
    across, up = w.llvm("fabs", x), w.llvm("fabs", y)
    low, high = w.least(across, up), w.most(across, up)
    # Past a sixteenth of a turn, the series is shorter from the diagonal.
    is_far = low > high * math.tan(math.pi / 8)
    slope = w.over(w.pick(is_far, low - high, low), w.pick(is_far, low + high, high))
    terms = [(-1) ** order / (2 * order + 1) for order in range(9)]
    angle = slope * _sum(w, slope * slope, terms) + w.pick(is_far, w.f(math.pi / 4), 0)
    angle = w.pick(up > across, w.f(math.pi / 2) - angle, angle)
    return w.llvm("copysign", w.pick(w.bits(x) < 0, w.f(math.pi) - angle, angle), y)


def _within_half_turn(w: Words, angle: Register) -> tuple[Register, Register]:
    """What is left after the nearest number of half turns, and the sign that those give."""
    halves = w.llvm("floor", angle * (1 / math.pi) + 0.5)
    for part in _PARTS_OF_PI:
        angle -= halves * part
    is_odd = halves - w.llvm("floor", halves * 0.5) * 2
    # Nothing is left of a huge angle but rounding, which must not make the series run away.
    return w.least(w.most(angle, -2), 2), w.f(1) - is_odd * 2


def _sum(w: Words, base: Register, terms: Sequence[float]) -> Register:
    """Of each term times the next power of `base`."""
    total = w.f(terms[-1])
    for term in reversed(terms[:-1]):
        total = total * base + term
    return total
