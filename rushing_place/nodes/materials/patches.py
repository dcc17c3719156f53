"""Cutting a surface into flat patches by the way it faces."""

from typing import Literal

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket
from nodebpy.types import InputFloat

from ...blender.names import RP_REST_NORMAL
from ..group import ShaderGroup, ShaderTree
from ..shared.rest_position import RestPosition
from ..shared.sockets import factor, number, unless_zero
from ..shared.warp import Warp

_Space = Literal["WORLD", "OBJECT"]


def patch_inputs(tree: ShaderTree) -> dict[str, FloatSocket]:
    return {
        "Patches": number(tree, "Patches", 2.2, "Higher gives more and smaller patches", 1, 20),
        "Warp": number(tree, "Warp", 0.3, "How far noise bends the patches' edges", 0, 2),
        "Warp Scale": number(
            tree, "Warp Scale", 1.6, "Waves of noise in the object's radius", 0, 200
        ),
        "Fray": factor(tree, "Fray", 0.5, "How ragged the edges are, as from a dry brush"),
    }


class Patches(ShaderGroup):
    """Flatten a normal into patches that stay on the surface."""

    class Outputs(SocketAccessor):
        normal: VectorSocket
        random: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)
        count, warp, scale, fray = patch_inputs(tree).values()

        geometry = s.Geometry().o
        with s.Frame("Turn the normal back to how it lay before the object moved or bent"):
            posed = _between(geometry.normal, "WORLD", "OBJECT")
            stored = s.Attribute(attribute_name=RP_REST_NORMAL).o.vector
            rest = unless_zero(stored.scale(geometry.backfacing.mul_add(-2, 1)), posed).normalize()
            mirror = (posed + rest).normalize()
            # Two reflections make the least rotation from one direction to another.
            unposed = _between(normal, "WORLD", "OBJECT").reflect(posed).reflect(mirror)
        with s.Frame("Warp it, and snap it to the nearest of a few directions"):
            place = RestPosition().o.relative + s.ObjectInfo().o.random * 20
            noise: dict[str, InputFloat] = {
                "Amount": warp,
                "Scale": scale,
                "Detail": 4,
                "Roughness": fray,
            }
            warped = Warp(Vector=unposed, Position=place, **noise).o.vector
            cell = s.VoronoiTexture(warped.normalize(), scale=count, randomness=0.9).o
        with s.Frame("Pose it again"):
            flat = cell.position.normalize().reflect(mirror).reflect(posed)
        _between(flat, "OBJECT", "WORLD") >> tree.outputs.vector("Normal")
        cell.color >> tree.outputs.vector("Random", description="Three numbers for each patch")


def _between(normal: VectorSocket, source: _Space, target: _Space) -> VectorSocket:
    turned = s.VectorTransform(normal, vector_type="NORMAL", convert_from=source, convert_to=target)
    return turned.o.vector
