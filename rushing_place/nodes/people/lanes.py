"""The lanes that a crowd keeps to."""

from nodebpy import geometry as g
from nodebpy.builder import (
    BooleanSocket,
    FloatSocket,
    GeometrySocket,
    IntegerSocket,
    SocketAccessor,
    VectorSocket,
)
from nodebpy.types import InputGeometry

from ..group import GeometryGroup, GeometryTree

_LANE_WIDTH = 0.75
_SPACING = 0.2


def _smoothed(curves: InputGeometry) -> g.SetPosition:
    is_end = g.EndpointSelection().o.selection & ~g.IsSplineCyclic().o.cyclic
    position = g.BlurAttribute.vector(g.Position(), 6, is_end.switch.float(1.0, 0.0))
    return g.SetPosition(curves, position=position)


class CrowdLanes(GeometryGroup):
    """Copies of a path, side by side, with their corners rounded."""

    def _build_group(self, tree: GeometryTree) -> None:
        path, width = tree.inputs.geometry("Path"), tree.inputs.float("Width")
        oncoming = tree.inputs.float("Oncoming")
        count = (width / _LANE_WIDTH // 1).max(1)
        even = _smoothed(g.ResampleCurve(path, mode="Length", length=_SPACING))
        copies = g.DuplicateElements.spline(even, amount=count)
        across = (copies.o.duplicate_index + 0.5) / count
        left = g.VectorMath.cross_product((0, 0, 1), g.CurveTangent()).o.vector.normalize()
        lanes = _smoothed(g.SetPosition(copies, offset=left * ((across - 0.5) * width)))
        g.ReverseCurve(lanes, across > 1 - oncoming) >> tree.outputs.geometry("Lanes")


class LanePlace(GeometryGroup):
    """A place on a lane, and its direction. An open lane goes straight on past its ends."""

    class Outputs(SocketAccessor):
        position: VectorSocket
        tangent: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        lanes, lane = tree.inputs.geometry("Lanes"), tree.inputs.integer("Lane")
        distance = tree.inputs.float("Distance")
        length, is_closed = lane_facts(lanes, lane)
        inside = is_closed.switch.float(distance.clamp(0, length), distance % length)
        found = g.SampleCurve.length.float(lanes, length=inside, curve_index=lane).o
        beyond = is_closed.switch.float(distance - inside, 0.0)
        found.position + found.tangent * beyond >> tree.outputs.vector("Position")
        found.tangent >> tree.outputs.vector("Tangent")


def lane_facts(lanes: GeometrySocket, lane: IntegerSocket) -> tuple[FloatSocket, BooleanSocket]:
    """A lane's length, and whether it is a loop."""
    return (
        g.SampleIndex.spline.float(lanes, g.SplineLength().o.length, lane).o.value,
        g.SampleIndex.spline.boolean(lanes, g.IsSplineCyclic(), lane).o.value,
    )
