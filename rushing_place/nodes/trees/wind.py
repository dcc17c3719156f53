from math import tau

from nodebpy import geometry as g
from nodebpy.builder import SocketAccessor, VectorSocket

from ..group import GeometryGroup, GeometryTree
from .settings import PANELS, declare


class TreeWind(GeometryGroup):
    """How far the wind has moved each point. It depends on place and time alone."""

    class Outputs(SocketAccessor):
        offset: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        root, height = tree.inputs.vector("Root"), tree.inputs.float("Height", 1)
        given = declare(tree, "Seed", *PANELS["Wind"])
        place = (g.Position().o.position - root) / height
        phase = g.SceneTime().o.seconds * given.speed * tau + given.seed * 1.7
        downwind = g.CombineXYZ(given.heading.cos(), given.heading.sin(), 0).o.vector
        with g.Frame("Gusts bend the whole tree"):
            gust = (phase - place.dot(downwind + (0, 0, 1))).sin() * 0.6  # noqa: RUF005
            gust += (phase * 0.37).sin() * 0.4
        with g.Frame("Boughs nod, each in its own time"):
            ripple = g.CombineXYZ(place.y + place.z, place.z - place.x, place.x + place.y).o.vector
            nod = (ripple * 2.5 + phase * (1.7, 1.3, 2.1)).sin() * 0.2
        moved = (downwind * gust + nod) * (place.dot(place).min(2) * given.sway)
        moved >> tree.outputs.vector("Offset")
