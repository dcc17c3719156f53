"""Fading a card where it meets a surface. Each engine needs its own way."""

import math
from collections.abc import Callable
from typing import Any

from nodebpy import shader as s

from ...blender.names import RP_SKIP
from ..group import ShaderGroup

_RAYS = 5
_GRAZING = 0.2
"""A surface seen at a lower cosine fades cards as one seen at this would."""


class SoftEdgeByDepth(ShaderGroup):
    """In EEVEE, 0 where a card touches the surface behind it and 1 at a distance from that."""

    def _build_group(self, tree: Any) -> None:
        reach = tree.inputs.float("Distance").max(1e-4)
        card: Any = s.Geometry().o
        # A ray that starts on the surface misses it, which would leave a line just there.
        run_up = s.CameraData().o.view_distance * 0.05
        start = card.position + card.incoming * run_up
        ray: Any = s.Raycast(start, card.incoming * -1, reach / _GRAZING + run_up).o
        gap = (ray.hit_distance - run_up) * ray.hit_normal.dot(card.incoming).abs().max(_GRAZING)
        _eased(ray.is_hit.mix.float(reach, gap), reach) >> tree.outputs.float("Fade")


class SolidDistance(ShaderGroup):
    """In Cycles, how far a ray goes before it meets a solid. It passes one hull or card."""

    def _build_group(self, tree: Any) -> None:
        start, direction = tree.inputs.vector("Start"), tree.inputs.vector("Direction")
        reach = tree.inputs.float("Distance")
        first: Any = s.Raycast(start, direction, reach)
        passes, gone = first.items.float(RP_SKIP).output > 0.5, first.o.hit_distance
        onward = first.o.hit_position + direction * (reach * 1e-3)
        second: Any = s.Raycast(onward, direction, (reach - gone) * passes)
        is_solid = second.o.is_hit - (second.items.float(RP_SKIP).output > 0.5)
        beyond = is_solid.mix.float(reach, gone + second.o.hit_distance)
        found = first.o.is_hit.mix.float(reach, passes.mix.float(gone, beyond))
        found >> tree.outputs.float("Distance")


class SoftEdgeByRays(ShaderGroup):
    """The same in Cycles, whose rays hit other cards unless they keep to the card's own plane."""

    def _build_group(self, tree: Any) -> None:
        card: Any = s.Geometry().o
        reach = tree.inputs.float("Distance").max(1e-4)
        with s.Frame("A fan, turned at random so that it leaves no streaks"):
            start = card.position + card.true_normal * (s.CameraData().o.view_distance * 1e-5)
            across = card.true_normal.cross((0.13, 0.21, 0.97)).normalize()
            along = card.true_normal.cross(across)
            turn = s.WhiteNoiseTexture(card.position).o.value * math.tau
        gap = reach
        for ray in range(_RAYS):
            angle = turn + ray * math.tau / _RAYS
            direction = across * angle.cos() + along * angle.sin()
            gap = gap.min(SolidDistance(Start=start, Direction=direction, Distance=reach).o[0])
        _eased(gap, reach) >> tree.outputs.float("Fade")


def soft_outputs(shown: Any, reach: Any, shader: Callable[[Any], Any]) -> None:
    """An output for each engine. `shader` is given the fade, and is used only where `shown`."""
    is_seen = (shown > 0) * s.LightPath().o.is_camera_ray
    for engine, edge in (("EEVEE", SoftEdgeByDepth), ("CYCLES", SoftEdgeByRays)):
        with s.Frame(engine.title()):
            soft = shader(edge(Distance=reach).o.fade)
            s.MaterialOutput(s.MixShader(is_seen, s.TransparentBSDF(), soft)).node.target = engine


def _eased(gap: Any, reach: Any) -> Any:
    return gap.map_range(0, reach, 0, 1, interpolation_type="SMOOTHSTEP")
