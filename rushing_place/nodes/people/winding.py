"""Ribbons that fly in and wind themselves on."""

from nodebpy import geometry as g

from ...blender.names import RP_LAST_ROW, RP_ROW
from ..group import GeometryTree, Modifier
from ..shared.sockets import factor


class Winding(Modifier):
    """Show each ribbon from its loose end, as far as it has wound."""

    def _build_group(self, tree: GeometryTree) -> None:
        ribbons = tree.inputs.geometry("Geometry")
        tip = "Key it from 0 to 1 for the ribbons to fly in and wind on. It needs no new bake"
        wrap = factor(tree, "Wrap", 1.0, tip)
        row, last = (g.NamedAttribute.float(name).o.attribute for name in (RP_ROW, RP_LAST_ROW))
        beyond = row - wrap * last
        position = g.Position().o.position
        # Each row is two points, so index - 2 is the same side of the row before.
        drawn_back = beyond.clamp(0, 1).mix.vector(
            position, position.point.at(g.Index().o.index - 2)
        )
        ribbons = g.SetPosition(ribbons, position=drawn_back)
        g.DeleteGeometry.point(ribbons, beyond >= 1) >> tree.outputs.geometry("Geometry")
