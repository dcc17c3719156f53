"""Small fields that the parts of a tree share."""

from typing import Any

from nodebpy import geometry as g


def dice(seed: Any, salt: int, key: Any = None, low: float = 0) -> Any:
    """Three random numbers up to 1 for each element, or for each value of `key`."""
    key = g.Index() if key is None else key
    return g.RandomValue.vector((low,) * 3, (1, 1, 1), key, seed * 32 + salt).o.value


def captured(geometry: Any, **fields: Any) -> tuple[Any, ...]:
    """The geometry and then the fields, each worked out once on its points."""
    node = g.CaptureAttribute.point(geometry, items=fields)
    return node.o.geometry, *(node.o[name] for name in fields)


def along(curves: Any, index: Any, factor: Any, value: Any = None) -> Any:
    """Position, tangent, normal and value (by default the radius) part of the way up a spline."""
    value = g.Radius() if value is None else value
    return g.SampleCurve.factor.float(curves, value, factor, index).o


def of_spline(curves: Any, index: Any, value: Any, kind: str = "FLOAT") -> Any:
    return g.SampleIndex(curves, value, index, data_type=kind, domain="CURVE").o.value


def spline_count(curves: Any) -> Any:
    return g.DomainSize(curves, component="CURVE").o.spline_count


def around(sample: Any, angle: Any) -> Any:
    """The way out from a curve, at an angle round it."""
    return g.VectorRotate.axis_angle(sample.normal, axis=sample.tangent, angle=angle).o.vector


def limited(wanted: Any, most: Any, message: str) -> Any:
    """At most that much, with a warning on the modifier if more was wanted."""
    return g.Warning.warning(wanted > most, message).o.show.switch.float(wanted, most)


def three_tones(tone: Any, shade: Any, middle: Any, light: Any) -> Any:
    """Shade at -1, the middle colour at 0 and light at 1."""
    return tone.mix.color((-tone).mix.color(middle, shade), light)
