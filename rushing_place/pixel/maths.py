"""Per-pixel arithmetic, named as in shading languages."""

from typing import overload

from .graph import Op, node
from .values import N, Numeric, Scalar, Vector, channelwise, lift, vector, widened


def minimum(first: N, *others: N | Scalar | float) -> N:
    for other in others:
        first = type(first)(channelwise(Op.MINIMUM, first.channels, first, other))
    return first


def maximum(first: N, *others: N | Scalar | float) -> N:
    for other in others:
        first = type(first)(channelwise(Op.MAXIMUM, first.channels, first, other))
    return first


def clamp(value: N) -> N:
    return type(value)(channelwise(Op.CLAMP, value.channels, value))


def floor(value: N) -> N:
    return type(value)(channelwise(Op.FLOOR, value.channels, value))


def fract(value: N) -> N:
    return type(value)(channelwise(Op.FRACT, value.channels, value))


def rounded(value: N) -> N:
    # A little over a half, so that exact ties fall the same way on every processor.
    return floor(value + 0.501)


@overload
def mix(low: Scalar | float, high: Scalar | float, amount: Scalar) -> Scalar: ...
@overload
def mix(low: Vector, high: Vector, amount: Scalar) -> Vector: ...
def mix(low: Numeric | float, high: Numeric | float, amount: Scalar) -> Numeric:
    kind = type(lift(low))
    ends = [widened(end, kind.channels) for end in (low, high)]
    return kind(node(Op.MIX, [*ends, amount.node], channels=kind.channels))


def ramp(start: Scalar | float, end: Scalar | float, value: Scalar) -> Scalar:
    """0 up to `start`, 1 from `end`, and a straight line between. A step if they meet."""
    if isinstance(start, Scalar) or isinstance(end, Scalar) or end - start < 0.01:
        return clamp((value - start) * (1 / maximum(lift(end) - start, 1e-6)))
    gain = 1 / (end - start)
    return clamp(value * gain + -start * gain)  # One node of the compositor, in place of two.


def smoothstep(start: Scalar | float, end: Scalar | float, value: Scalar) -> Scalar:
    along = ramp(start, end, value)
    return along * along * (along * -2 + 3)


def polynomial(value: N, *coefficients: float) -> N:
    """Coefficients run from the highest power to the constant."""
    result = value * coefficients[0]
    for coefficient in coefficients[1:-1]:
        result = (result + coefficient) * value
    return result + coefficients[-1] if coefficients[-1] else result


def sqrt(value: Scalar) -> Scalar:
    return Scalar(node(Op.SQRT, [value.node]))


def log2(value: Scalar) -> Scalar:
    return Scalar(node(Op.LOG2, [value.node]))


def exp2(value: Scalar) -> Scalar:
    return Scalar(node(Op.EXP2, [value.node]))


def power(base: Scalar, exponent: Scalar | float) -> Scalar:
    return exp2(log2(base) * exponent) * (base > 0)


def sin(angle: Scalar) -> Scalar:
    return Scalar(node(Op.SINE, [angle.node]))


def cos(angle: Scalar) -> Scalar:
    return Scalar(node(Op.COSINE, [angle.node]))


def atan2(y: Scalar, x: Scalar) -> Scalar:
    return Scalar(node(Op.ARCTAN2, [y.node, x.node]))


def dot(first: Vector, second: Vector) -> Scalar:
    return Scalar(node(Op.DOT, [first.node, second.node]))


def cross(first: Vector, second: Vector) -> Vector:
    return Vector(node(Op.CROSS, [first.node, second.node], channels=3))


def length(value: Vector) -> Scalar:
    return sqrt(dot(value, value))


def turned(place: Vector, angle: Scalar) -> Vector:
    """A place in the picture, as seen from axes turned anticlockwise by `angle`."""
    cosine, sine = cos(angle), sin(angle)
    return vector(dot(place, vector(cosine, sine)), dot(place, vector(-sine, cosine)))
