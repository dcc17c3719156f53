import math

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, SocketAccessor

from ..group import ShaderGroup, ShaderTree
from .sockets import number

_WARMEST_HUE = 0.11


class ShiftColour(ShaderGroup):
    """Shift a colour's hue, saturation, value and warmth. Zero changes nothing."""

    is_offered = True

    class Outputs(SocketAccessor):
        colour: ColorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        colour = tree.inputs.color("Colour", (0.8, 0.8, 0.8, 1), "The colour to shift")
        hue = number(tree, "Hue", 0, "Turns of the colour wheel", -0.5, 0.5)
        saturation = number(tree, "Saturation", 0, "The share to add. -1 gives grey", -1, 1)
        value = number(tree, "Value", 0, "The share to add. -1 gives black", -1, 1)
        warmth = number(tree, "Warmth", 0, "Towards amber, or below 0 towards blue", -1, 1)
        amount = number(tree, "Amount", 1, "Multiplies all four: plug in a band or noise", -1, 1)

        warmth = warmth * amount
        with s.Frame("Warmth turns each hue the short way to amber"):
            own = s.SeparateColor.hsv(colour).o[0]
            turn = ((_WARMEST_HUE - own) * math.tau).sin() * warmth * 0.06
        shifted = s.HueSaturationValue(
            hue=hue.mul_add(amount, turn + 0.5),
            saturation=saturation.mul_add(amount, 1).max(0),
            value=value.mul_add(amount, 1).max(0),
            color=colour,
        )
        with s.Frame("Greys have no hue to turn, so it tints too"):
            tint = s.VectorMath.multiply_add(warmth, (0.3, 0, -0.45), (1, 1, 1))
            tinted = s.VectorMath.multiply(shifted.o.color, tint).o.vector
        tinted.max((0, 0, 0)) >> tree.outputs.color("Colour")
