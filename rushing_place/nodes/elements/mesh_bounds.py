from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket
from nodebpy.types import InputVector

from ..group import ShaderGroup, ShaderTree

_THINNEST_SOLID = 0.02  # of its longest side


class MeshBounds(ShaderGroup):
    """Where the surface lies in its object's box, to fit a pattern to any mesh."""

    class Outputs(SocketAccessor):
        place: VectorSocket
        half_size: VectorSocket
        size: VectorSocket
        is_flat: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        half, sides = (
            s.Attribute(attribute_type="OBJECT", attribute_name=name).o.vector
            for name in ("texspace_size", "dimensions")
        )
        generated = s.TextureCoordinate().o.generated
        place = generated.mul_add((2, 2, 2), (-1, -1, -1))
        place >> tree.outputs.vector("Place", description="From -1 to 1 along each axis")
        half >> tree.outputs.vector("Half Size", description="In the object's own units")
        sides >> tree.outputs.vector("Size", description="In the scene's units")
        x, y, z = sides
        is_flat = x.min(y).min(z) < x.max(y).max(z) * _THINNEST_SOLID
        is_flat >> tree.outputs.float("Is Flat", description="1 on a plane")


def in_object(direction: InputVector) -> VectorSocket:
    return s.VectorTransform(direction, convert_from="WORLD", convert_to="OBJECT").o.vector
