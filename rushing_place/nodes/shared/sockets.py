"""Kinds of group input, and small calculations, that many groups share."""

from math import radians
from typing import Literal

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket
from nodebpy.types import InputVector

from ..group import GeometryTree, ShaderGroup, ShaderTree


def factor(tree: ShaderTree | GeometryTree, name: str, default: float, tip: str) -> FloatSocket:
    return number(tree, name, default, tip, 0, 1, "FACTOR")


def number(
    tree: ShaderTree | GeometryTree,
    name: str,
    default: float,
    tip: str,
    low: float,
    high: float,
    subtype: Literal["NONE", "FACTOR", "DISTANCE", "ANGLE"] = "NONE",
) -> FloatSocket:
    return tree.inputs.float(name, default, tip, min_value=low, max_value=high, subtype=subtype)


def angle(
    tree: ShaderTree | GeometryTree, name: str, default: float, tip: str, low: float, high: float
) -> FloatSocket:
    """The default and the limits are given in degrees."""
    return number(tree, name, radians(default), tip, radians(low), radians(high), "ANGLE")


def unless_zero(wanted: VectorSocket, otherwise: InputVector) -> VectorSocket:
    """`wanted`, or `otherwise` where that is zero, as a missing attribute or unlinked input is."""
    return (wanted.length() > 0).mix.vector(otherwise, wanted)


def as_vector(colour: InputVector) -> VectorSocket:
    """The colour on a vector socket, which has methods such as `scale` and `dot`."""
    return s.VectorMath.scale(colour, 1).o.vector


def brightness(light: InputVector) -> FloatSocket:
    return s.VectorMath.dot_product(light, (0.2126, 0.7152, 0.0722)).o.value


class LightStrength(ShaderGroup):
    """How strong a light looks. A deep blue or red one looks far stronger than its brightness."""

    class Outputs(SocketAccessor):
        strength: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        light = tree.inputs.vector("Light")
        peak = light.x.max(light.y).max(light.z)
        brightness(light).max(peak * 0.7) >> tree.outputs.float("Strength")


def strength(light: InputVector) -> FloatSocket:
    return LightStrength(Light=light).o.strength
