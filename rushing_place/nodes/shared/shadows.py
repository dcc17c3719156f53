"""Cast shadows for materials that work out their own light. Each engine needs its own way."""

from typing import Any

from nodebpy import shader as s

from ...blender.names import CARD_UV, RP_CARD, RP_IS_HULL, RP_SKIP
from ...scene.compositing.rest_material import OVAL_CENTRE, OVAL_RADIUS
from ..group import ShaderGroup
from .sockets import brightness, number

_RAYS = 6
"""One leaves the object's own hull, four may cross another, and one finds what is in the way."""
_MIRROR_ROUGHNESS = 0.15
_GLINT = 3
"""A lamp's mirror image is at least this much brighter than the light that it gives."""


def engine_light(closure: Any) -> tuple[Any, Any]:
    """A closure's colour in EEVEE, and a flag that is 1 there and 0 in Cycles."""
    seen: Any = s.ShaderToRGB(closure).o
    flag = s.Math.greater_than(seen.alpha, 0.5)
    # Cycles drops the link, and uses the value that lies under it.
    flag.node.inputs[0].default_value = 0
    return seen.color, flag.o.value


def _is_clear(ray: Any, is_last: bool) -> Any:
    """A ray cannot see a card's mask, so a card is an oval. So deep in cards or hulls is shade."""
    blocks = ray.items.float(RP_CARD).output
    if is_last:
        blocks = blocks + ray.items.float(RP_IS_HULL).output
    else:
        blocks = blocks * (ray.items.vector(CARD_UV).output.distance(OVAL_CENTRE) < OVAL_RADIUS)
    return ray.items.float(RP_SKIP).output - blocks > 0.5


class RayShadow(ShaderGroup):
    """In Cycles, 0 if something stands between the surface and a light. Hulls do not count."""

    def _build_group(self, tree: Any) -> None:
        direction = tree.inputs.vector("Direction", None, "Towards the light", hide_value=True)
        left = number(tree, "Distance", 0, "To the light. At 0 no ray is cast", 0, 1e6)

        geometry: Any = s.Geometry().o
        gap = s.CameraData().o.view_distance * 1e-4
        start, step = geometry.true_normal.mul_add(gap, geometry.position), direction.scale(gap)
        blocked: Any = None
        for turn in range(1, _RAYS + 1):
            ray: Any = s.Raycast(start, direction, left)
            is_clear = _is_clear(ray, is_last=turn == _RAYS)
            is_solid = ray.o.is_hit - is_clear
            blocked = is_solid if blocked is None else blocked.max(is_solid)
            start, left = ray.o.hit_position + step, (left - ray.o.hit_distance) * is_clear
        1 - blocked >> tree.outputs.float("Lit", description="1 in the light, 0 in shadow")


class CastShadow(ShaderGroup):
    """0 where one real light is hidden from the surface, and 1 elsewhere, in both engines."""

    def _build_group(self, tree: Any) -> None:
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
