from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..shared.warp import Warp

_BELLY = 0.2
"""How far up a tongue is widest."""


class FireTongue(ShaderGroup):
    """The heat of one flame where a line of sight comes nearest to its axis."""

    class Outputs(SocketAccessor):
        heat: FloatSocket
        point: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        start = tree.inputs.vector("Start", None, "A point on the line, from the flame's foot")
        sight = tree.inputs.vector("Sight", None, "The line's direction")
        height = tree.inputs.float("Height", 2)
        radius = tree.inputs.float("Radius", 0.5)
        grain = tree.inputs.vector("Grain", None, "Waves of noise in a unit of each axis")
        drift = tree.inputs.vector("Drift", None, "Moves the noise")
        wildness = tree.inputs.float("Wildness", 0.5)

        with s.Frame("The nearest point. From above, that settles on the flame's belly"):
            belly = s.CombineXYZ(0, 0, height * _BELLY).o.vector
            across = start - belly
            across = across - across.project(sight)
            rise = (across.z / (1.03 - sight.z * sight.z)).max(0).min(height)
            point = across + belly + sight.scale(rise * sight.z)
        with s.Frame("Rising noise bends it and tears its tip"):
            up = point.z / height
            push = Warp(
                Position=point.mul_add(grain, drift), Amount=1, Scale=1, Detail=0.6
            ).o.vector
            loose = up.max(0).mul_add(0.85, 0.12) * wildness
            aside = ((point + push.scale(loose * 0.62)) * (1, 1, 0)).length() / radius
        with s.Frame("A drop: round below, pointed above"):
            below = ((_BELLY - up) / _BELLY).max(0)
            above = ((up - _BELLY) / (1 - _BELLY)).max(0)
            rounded = s.CombineXYZ(aside, below * 1.02, 0.05).o.vector.length()
            heat = 1.05 - rounded - above**1.1 + push.z * loose * 0.55
        heat >> tree.outputs.float("Heat", description="0 at the flame's edge, 1 in its core")
        point >> tree.outputs.vector("Point")
