"""Small fields that the parts of a tree share."""

from typing import Any, TypeVar

from nodebpy import geometry as g
from nodebpy.builder import ColorSocket, FloatSocket, IntegerSocket, VectorSocket
from nodebpy.types import InputColor, InputFloat, InputGeometry, InputInteger, InputLinkable

_Number = TypeVar("_Number", FloatSocket, IntegerSocket)


def random_vector(
    seed: IntegerSocket, salt: int, key: InputInteger = None, low: float = 0
) -> VectorSocket:
    """Three random numbers up to 1 for each element, or for each value of `key`."""
    key = g.Index() if key is None else key
    return g.RandomValue.vector((low,) * 3, (1, 1, 1), key, seed * 32 + salt).o.value


def captured(geometry: InputGeometry, **fields: InputLinkable) -> tuple[Any, ...]:
    """The geometry and then the fields, each worked out once on its points."""
    node = g.CaptureAttribute.point(geometry, items=fields)
    return node.o.geometry, *(node.o[name] for name in fields)


def along(
    curves: InputGeometry, index: InputInteger, factor: InputFloat, value: InputFloat = None
) -> g.SampleCurve._Outputs[FloatSocket]:
    """Position, tangent, normal and value (by default the radius) part of the way up a spline."""
    value = g.Radius() if value is None else value
    return g.SampleCurve.factor.float(curves, value, factor, index).o


def of_spline(curves: InputGeometry, index: InputInteger, value: _Number) -> _Number:
    """A field's value on the spline of that index."""
    if isinstance(value, IntegerSocket):
        return g.SampleIndex.spline.integer(curves, value, index).o.value
    return g.SampleIndex.spline.float(curves, value, index).o.value


def spline_count(curves: InputGeometry) -> IntegerSocket:
    return g.DomainSize(curves, component="CURVE").o.spline_count


def around(sample: g.SampleCurve._Outputs[FloatSocket], angle: FloatSocket) -> VectorSocket:
    """The unit vector that points out from a sampled curve, at this angle round its tangent."""
    return g.VectorRotate.axis_angle(sample.normal, axis=sample.tangent, angle=angle).o.vector


def limited(
    wanted: FloatSocket | IntegerSocket, most: FloatSocket | float, message: str
) -> FloatSocket:
    """The lesser of `wanted` and `most`, with a warning on the modifier if `wanted` is more."""
    return g.Warning.warning(wanted > most, message).o.show.switch.float(wanted, most)


def three_tones(
    tone: FloatSocket, shade: InputColor, middle: InputColor, light: InputColor
) -> ColorSocket:
    """Shade at -1, the middle colour at 0 and light at 1."""
    return tone.mix.color((-tone).mix.color(middle, shade), light)
