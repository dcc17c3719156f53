"""Inputs and idioms that many shader groups have."""

from typing import Any

from nodebpy import shader as s


def factor(tree: Any, name: str, default: float, tip: str) -> Any:
    return tree.inputs.float(name, default, tip, min_value=0, max_value=1, subtype="FACTOR")


def number(tree: Any, name: str, default: float, tip: str, low: float, high: float) -> Any:
    return tree.inputs.float(name, default, tip, min_value=low, max_value=high)


def unless_zero(wanted: Any, otherwise: Any) -> Any:
    """A missing attribute and an unlinked vector both read as zero."""
    return (wanted.length() > 0).mix.vector(otherwise, wanted)


def as_vector(colour: Any) -> Any:
    """A colour that takes vector arithmetic."""
    return s.VectorMath.scale(colour, 1).o.vector


def brightness(light: Any) -> Any:
    return s.VectorMath.dot_product(light, (0.2126, 0.7152, 0.0722)).o.value
