from nodebpy.builder import FloatSocket, SocketAccessor

from ..group import ShaderGroup, ShaderTree
from .sockets import factor, number


class Bands(ShaderGroup):
    """Flatten a value from 0 to 1 into even bands, the first at 0 and the last at 1."""

    is_offered = True

    class Outputs(SocketAccessor):
        value: FloatSocket
        index: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        value = factor(tree, "Value", 0.5, "What to flatten")
        count = number(tree, "Count", 4, "How many bands there are", 2, 64)
        softness = factor(tree, "Softness", 0, "The share of a band that blends into the next")

        count = count.round().max(2)
        place, blend = value * count - 0.5, softness.mul_add(0.5, 1e-5)
        rise = place.fraction().map_range(0.5 - blend, 0.5 + blend, interpolation_type="SMOOTHSTEP")
        index = (place.floor() + rise).clamp(0, count - 1)
        index / (count - 1) >> tree.outputs.float("Value", description="The band's level")
        index >> tree.outputs.float("Index", description="The band's number, from 0")
