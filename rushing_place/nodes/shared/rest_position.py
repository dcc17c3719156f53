from nodebpy import shader as s
from nodebpy.builder import SocketAccessor, VectorSocket

from ...blender.names import RP_REST
from ..group import ShaderGroup, ShaderTree
from .sockets import unless_zero


class RestPosition(ShaderGroup):
    """A place on the surface that holds while the object moves, turns, grows or bends."""

    is_offered = True

    class Outputs(SocketAccessor):
        position: VectorSocket
        relative: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        with s.Frame("Generated coordinates follow skinning, but span the texture space"):
            size, middle, generated = (
                s.Attribute(attribute_type="OBJECT", attribute_name="texspace_size").o.vector,
                s.Attribute(attribute_type="OBJECT", attribute_name="texspace_location").o.vector,
                s.TextureCoordinate().o.generated,
            )
            undeformed = generated.mul_add((2, 2, 2), (-1, -1, -1)).mul_add(size, middle)
            local = unless_zero(s.Attribute(attribute_name=RP_REST).o.vector, undeformed)
        with s.Frame("Uneven scale must not stretch a pattern"):
            axes = (
                s.VectorTransform(axis, convert_from="OBJECT", convert_to="WORLD").o.vector
                for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))
            )
            scale = s.CombineXYZ(*(axis.length() for axis in axes)).o.vector
        with s.Frame("The object's mean radius"):
            sides = unless_zero(size, (1, 1, 1)) * scale
            radius = (sides.x * sides.y * sides.z).abs() ** (1 / 3)
        position = local * scale
        position >> tree.outputs.vector("Position", description="In the scene's units")
        position.scale(1 / radius) >> tree.outputs.vector(
            "Relative", description="In radii of the object, so that it also holds as that grows"
        )
