"""Cast shadows for materials that work out their own light. Each engine needs its own way."""

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, SocketAccessor
from nodebpy.types import InputShader

from ..group import ShaderGroup, ShaderTree
from .rays import GAP, RayChain
from .sockets import number, strength

_MIRROR_ROUGHNESS = 0.15
_GLINT = 3
"""A lamp's mirror image is at least this much brighter than the light that it gives."""


def engine_light(closure: InputShader) -> tuple[ColorSocket, FloatSocket]:
    """A closure's colour in EEVEE, and a flag that is 1 there and 0 in Cycles."""
    seen = s.ShaderToRGB(closure).o
    flag = s.Math.greater_than(seen.alpha, 0.5)
    # Cycles has no Shader to RGB, so it drops the link and uses the input's own value.
    flag.i[0].socket.default_value = 0
    return seen.color, flag.o.value


def _object_value(name: str) -> FloatSocket:
    return s.Attribute(attribute_type="OBJECT", attribute_name=name).o.factor


class RayShadow(ShaderGroup):
    """In Cycles, 0 if something stands between the surface and a light. Hulls do not count."""

    class Outputs(SocketAccessor):
        lit: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        direction = tree.inputs.vector("Direction", None, "Towards the light", hide_value=True)
        distance = number(tree, "Distance", 0, "To the light. At 0 no ray is cast", 0, 1e6)

        with s.Frame("Leave out what is as near as EEVEE's shadow terminator leaves out"):
            share = (1 - 1 / _object_value("shadow_terminator_geometry_offset").max(1e-6)).max(0)
            x, y, z = (
                s.VectorTransform(axis, convert_from="OBJECT", convert_to="WORLD").o.vector.length()
                for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))
            )
            near = _object_value("shadow_terminator_normal_offset") * share * x.max(y).max(z)
        geometry = s.Geometry().o
        gap = s.CameraData().o.view_distance * GAP
        start = geometry.true_normal.mul_add(gap, geometry.position) + direction.scale(near)
        lit = (
            1
            - RayChain(
                Start=start, Direction=direction, Distance=(distance - near).max(0)
            ).o.is_blocked
        )
        lit >> tree.outputs.float("Lit", description="1 in the light, 0 in shadow")


class CastShadow(ShaderGroup):
    """0 where one real light is hidden from the surface, and 1 elsewhere, in both engines."""

    class Outputs(SocketAccessor):
        lit: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        direction = tree.inputs.vector("Direction", None, "Towards the light", hide_value=True)
        distance = number(tree, "Distance", 0, "To the light. At 0 there is no shadow", 0, 1e6)
        level = number(tree, "Level", 1, "What the light makes of a white face", 0, 1e6)

        with s.Frame("EEVEE: a mirror turned to the light shows it, unless it is shadowed"):
            half_way = (s.Geometry().o.incoming + direction).normalize()
            mirror = s.GlossyBSDF((1, 1, 1, 1), _MIRROR_ROUGHNESS, normal=half_way)
            # The shadow terminator's offset runs along this one's normal.
            aim = s.DiffuseBSDF((0.001, 0.001, 0.001, 1), normal=direction)
            glint, is_eevee = engine_light(s.AddShader(aim, mirror))
            mirrored = (strength(glint) > level * _GLINT).max(distance < 1e-9)
        traced = RayShadow(Direction=direction, Distance=distance * (1 - is_eevee)).o.lit
        lit = is_eevee.mix.float(traced, mirrored)
        lit >> tree.outputs.float("Lit", description="1 in the light, 0 in shadow")
