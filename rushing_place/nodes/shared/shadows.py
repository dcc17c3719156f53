"""Cast shadows for materials that work out their own light. Each engine needs its own way."""

from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, SocketAccessor
from nodebpy.types import InputShader

from ...blender.names import CARD_UV, RP_CARD, RP_IS_HULL, RP_SKIP
from ...scene.compositing.rest_material import OVAL_CENTRE, OVAL_RADIUS
from ..group import ShaderGroup, ShaderTree
from .sockets import brightness, number

_RAYS = 6
"""Rays in a row: one leaves the object's own hull, four may cross another, and the last hits."""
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


def _is_clear(ray: s.Raycast, is_last: bool) -> FloatSocket:
    """1 if the ray may go on through what it hit: a hull, or the clear part of a card.

    A ray cannot read a card's mask, so an oval stands in for the paint, as it does in the surface
    anchor's layer. On the last ray every card and hull blocks, so that deep foliage is in shade.
    """
    blocks = ray.items.float(RP_CARD).output
    if is_last:
        blocks = blocks + ray.items.float(RP_IS_HULL).output
    else:
        blocks = blocks * (ray.items.vector(CARD_UV).output.distance(OVAL_CENTRE) < OVAL_RADIUS)
    return ray.items.float(RP_SKIP).output - blocks > 0.5


class RayShadow(ShaderGroup):
    """In Cycles, 0 if something stands between the surface and a light. Hulls do not count."""

    class Outputs(SocketAccessor):
        lit: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        direction = tree.inputs.vector("Direction", None, "Towards the light", hide_value=True)
        left = number(tree, "Distance", 0, "To the light. At 0 no ray is cast", 0, 1e6)

        geometry = s.Geometry().o
        gap = s.CameraData().o.view_distance * 1e-4
        start, step = geometry.true_normal.mul_add(gap, geometry.position), direction.scale(gap)
        blocked = None
        for turn in range(1, _RAYS + 1):
            ray = s.Raycast(start, direction, left)
            is_clear = _is_clear(ray, is_last=turn == _RAYS)
            is_solid = ray.o.is_hit - is_clear
            blocked = is_solid if blocked is None else blocked.max(is_solid)
            start, left = ray.o.hit_position + step, (left - ray.o.hit_distance) * is_clear
        assert blocked is not None
        1 - blocked >> tree.outputs.float("Lit", description="1 in the light, 0 in shadow")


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
            glint, is_eevee = engine_light(mirror)
            mirrored = (brightness(glint) > level * _GLINT).max(distance < 1e-9)
        traced = RayShadow(Direction=direction, Distance=distance * (1 - is_eevee)).o.lit
        lit = is_eevee.mix.float(traced, mirrored)
        lit >> tree.outputs.float("Lit", description="1 in the light, 0 in shadow")
