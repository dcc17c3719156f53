"""Cutting a surface into flat patches by the way it faces, with brush strokes for edges."""

from typing import Literal

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ...blender.names import RP_REST_NORMAL
from ..group import ShaderGroup, ShaderTree
from ..shared.rest_position import RestPosition
from ..shared.sockets import factor, number, unless_zero
from .dabs import stroke_numbers

_STROKES = 1.25  # in the object's radius, for each unit of Warp Scale
_Space = Literal["WORLD", "OBJECT"]


def patch_inputs(tree: ShaderTree) -> dict[str, FloatSocket]:
    return {
        "Patches": number(tree, "Patches", 3.5, "Higher gives more and smaller patches", 1, 20),
        "Warp": number(tree, "Warp", 0.3, "How far strokes stray across the patches' edges", 0, 2),
        "Warp Scale": number(
            tree, "Warp Scale", 1.6, "Higher gives more and smaller strokes", 0, 200
        ),
        "Fray": factor(tree, "Fray", 0.5, "How ragged the strokes' ends are, as from a dry brush"),
        "Longest Stroke": number(
            tree, "Longest Stroke", 1.1, "On large objects, such as ground", 0.001, 1e4, "DISTANCE"
        ),
    }


class Patches(ShaderGroup):
    """Flatten a normal into patches that stay on the surface."""

    class Outputs(SocketAccessor):
        normal: VectorSocket
        random: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        normal = tree.inputs.vector("Normal", hide_value=True)
        count, warp, scale, fray, longest = patch_inputs(tree).values()

        geometry = s.Geometry().o
        with s.Frame("Turn the normal back to how it lay before the object moved or bent"):
            posed = _between(geometry.normal, "WORLD", "OBJECT")
            stored = s.Attribute(attribute_name=RP_REST_NORMAL).o.vector
            rest = unless_zero(stored.scale(geometry.backfacing.mul_add(-2, 1)), posed).normalize()
            mirror = (posed + rest).normalize()
            # Two reflections make the least rotation from one direction to another.
            unposed = _between(normal, "WORLD", "OBJECT").reflect(posed).reflect(mirror)
        with s.Frame("Strokes are sized by the object, up to a limit"):
            at = RestPosition().o
            own, capped = at.relative.scale(scale * _STROKES), at.position.scale(1 / longest)
            place = (own.length() < capped.length()).mix.vector(own, capped)
            stroke = stroke_numbers(place + s.ObjectInfo().o.random * 20, rest, fray)
        with s.Frame("Each pushes the normal its own way, to the nearest of a few directions"):
            pushed = (stroke - 0.5).scale(warp) + unposed
            cell = s.VoronoiTexture(pushed.normalize(), scale=count, randomness=0.9).o
        with s.Frame("Pose it again. A flat face keeps its own, or it would look dented"):
            flat = cell.position.normalize().reflect(mirror).reflect(posed)
            is_flat = normal.distance(geometry.true_normal) < 1e-3
            shaded = is_flat.mix.vector(_between(flat, "OBJECT", "WORLD"), normal)
        shaded >> tree.outputs.vector("Normal")
        stroke >> tree.outputs.vector("Random", description="Three numbers for each stroke")


def _between(normal: VectorSocket, source: _Space, target: _Space) -> VectorSocket:
    turned = s.VectorTransform(normal, vector_type="NORMAL", convert_from=source, convert_to=target)
    return turned.o.vector
