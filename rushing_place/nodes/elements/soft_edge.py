"""Fading a card where it meets a surface. Each engine needs its own way."""

import math
from collections.abc import Callable

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor
from nodebpy.types import InputShader

from ...blender.names import RP_SKIP
from ..group import ShaderGroup, ShaderTree

_RAYS = 5
_GRAZING = 0.2
"""The least cosine between a surface and the view that is used, which limits the ray's length."""


class SoftEdgeByDepth(ShaderGroup):
    """In EEVEE, 0 where a card touches the surface behind it and 1 at a distance from that."""

    class Outputs(SocketAccessor):
        fade: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        reach = tree.inputs.float("Distance").max(1e-4)
        card = s.Geometry().o
        # A ray that starts on the surface misses it, which would leave a line just there.
        run_up = s.CameraData().o.view_distance * 0.05
        start = card.position + card.incoming * run_up
        ray = s.Raycast(start, card.incoming * -1, reach / _GRAZING + run_up).o
        gap = (ray.hit_distance - run_up) * ray.hit_normal.dot(card.incoming).abs().max(_GRAZING)
        _eased(ray.is_hit.mix.float(reach, gap), reach) >> tree.outputs.float("Fade")


class SolidDistance(ShaderGroup):
    """In Cycles, how far a ray goes before it meets a solid. It passes one hull or card."""

    class Outputs(SocketAccessor):
        distance: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        start, direction = tree.inputs.vector("Start"), tree.inputs.vector("Direction")
        reach = tree.inputs.float("Distance")
        first = s.Raycast(start, direction, reach)
        passes, gone = first.items.float(RP_SKIP).output > 0.5, first.o.hit_distance
        onward = first.o.hit_position + direction * (reach * 1e-3)
        second = s.Raycast(onward, direction, (reach - gone) * passes)
        is_solid = second.o.is_hit - (second.items.float(RP_SKIP).output > 0.5)
        beyond = is_solid.mix.float(reach, gone + second.o.hit_distance)
        found = first.o.is_hit.mix.float(reach, passes.mix.float(gone, beyond))
        found >> tree.outputs.float("Distance")


class SoftEdgeByRays(ShaderGroup):
    """The same in Cycles, whose rays hit other cards unless they keep to the card's own plane."""

    class Outputs(SocketAccessor):
        fade: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        card = s.Geometry().o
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
            gap = gap.min(
                SolidDistance(Start=start, Direction=direction, Distance=reach).o.distance
            )
        _eased(gap, reach) >> tree.outputs.float("Fade")


def soft_outputs(
    shown: FloatSocket, reach: FloatSocket, shader: Callable[[FloatSocket], InputShader]
) -> None:
    """Add a Material Output for each engine. The card is transparent where `shown` is 0.

    `shader` makes the card's shader from a fade, which runs from 0 at a surface to 1 at `reach`.
    """
    is_seen = (shown > 0) * s.LightPath().o.is_camera_ray
    for engine, edge in (("EEVEE", SoftEdgeByDepth), ("CYCLES", SoftEdgeByRays)):
        with s.Frame(engine.title()):
            soft = shader(edge(Distance=reach).o.fade)
            s.MaterialOutput(s.MixShader(is_seen, s.TransparentBSDF(), soft)).node.target = engine


def _eased(gap: FloatSocket, reach: FloatSocket) -> FloatSocket:
    return gap.map_range(0, reach, 0, 1, interpolation_type="SMOOTHSTEP")
