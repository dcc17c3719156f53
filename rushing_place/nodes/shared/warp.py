from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from .sockets import factor, number


class Warp(ShaderGroup):
    """Push a value or a vector about with smooth noise, to fray the edges of its bands."""

    is_offered = True

    class Outputs(SocketAccessor):
        value: FloatSocket
        vector: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        value = tree.inputs.float("Value", 0, "A number to warp")
        vector = tree.inputs.vector("Vector", None, "A vector to warp", hide_value=True)
        place = tree.inputs.vector("Position", None, "Where to read the noise", hide_value=True)
        amount = number(tree, "Amount", 0.2, "About the furthest that it is pushed", 0, 100)
        scale = number(tree, "Scale", 4, "Waves of noise in each unit of the position", 0, 1000)
        detail = number(tree, "Detail", 2, "Layers of finer noise", 0, 8)
        roughness = factor(tree, "Roughness", 0.5, "The strength of the finer layers")

        noise = s.NoiseTexture(place, scale=scale, detail=detail, roughness=roughness)
        # Perlin noise seldom strays more than a quarter from its middle.
        reach = amount * 4
        (noise.o.factor - 0.5).mul_add(reach, value) >> tree.outputs.float("Value")
        push = s.VectorMath.subtract(noise.o.color, (0.5, 0.5, 0.5)).o.vector
        push.scale(reach) + vector >> tree.outputs.vector("Vector")
