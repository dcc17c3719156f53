"""Ribbons that fly in and wind themselves on."""

from typing import Any

from nodebpy import geometry

from ...blender.names import RP_LAST_ROW, RP_ROW
from ..group import Modifier

g: Any = geometry


class Winding(Modifier):
    """Show each ribbon from its loose end, as far as it has wound."""

    def _build_group(self, tree: Any) -> None:
        ribbons = tree.inputs.geometry("Geometry")
        tip = "Key it from 0 to 1 for the ribbons to fly in and wind on. It needs no new bake"
        wrap = tree.inputs.float(
            "Wrap", 1.0, min_value=0, max_value=1, subtype="FACTOR", description=tip
        )
        row, last = (g.NamedAttribute.float(name).o.attribute for name in (RP_ROW, RP_LAST_ROW))
        beyond = row - wrap * last
        position = g.Position().o.position
        # A row has two points.
        drawn_back = beyond.clamp(0, 1).mix.vector(
            position, position.point.at(g.Index().o.index - 2)
        )
        ribbons = g.SetPosition(ribbons, position=drawn_back)
        g.DeleteGeometry.point(ribbons, beyond >= 1) >> tree.outputs.geometry("Geometry")
