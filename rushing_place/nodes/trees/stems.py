from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, GeometrySocket, SocketAccessor, VectorSocket

from ...blender.names import RP_LIMB, RP_SCALE
from ..group import GeometryGroup, GeometryTree
from .fields import along, of_spline
from .settings import declare

POINTS = 128
THINNEST = 0.03
"""The least share of its scale that a stem has at its tip. At 0 it would need endless segments."""


def tip_share(scale_range: FloatSocket) -> FloatSocket:
    return (1 - scale_range).clamp(THINNEST, 0.999)


class TreeStems(GeometryGroup):
    """The drawn splines, evenly sampled and tapered: the first is the trunk, the rest branches."""

    class Outputs(SocketAccessor):
        stems: GeometrySocket
        height: FloatSocket
        root: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        curves = tree.inputs.geometry("Curves")
        half_width = tree.inputs.float("Half Width", 0.5, description="Of a segment at scale 1")
        given = declare(tree, "Max Scale", "Scale Range", "Flare")
        with g.Frame("Splines that have a length"):
            curves = g.SeparateComponents(curves).o.curve
            curves = g.DeleteGeometry.spline(curves, g.SplineLength().o.length < 1e-4)
            curves = g.ResampleCurve(curves, mode="Count", count=POINTS)
            is_trunk = g.Index().o.index.spline.evaluate() == 0
            trunk = g.SeparateGeometry.spline(curves, is_trunk).o.selection
        with g.Frame("Branches start from the end nearer the trunk"):
            line = g.CurveToPoints.evaluated(trunk).o.points
            ends = [along(curves, g.Index(), end).position for end in (0, 1)]
            first, last = (
                g.GeometryProximity(line, sample_position=end, target_element="POINTS").o.distance
                for end in ends
            )
            curves = g.ReverseCurve(curves, ~is_trunk & (last < first))
        with g.Frame("Taper"):
            tip, factor = tip_share(given.scale_range), g.SplineParameter().o.factor
            root = along(curves, g.Index(), 0).position.spline.evaluate()
            fork = g.SampleNearest(line, root).o.index / (POINTS - 1)
            base = is_trunk.switch.float(fork.mix.float(1, tip) * 0.65, 1) * given.max_scale
            curves = g.StoreNamedAttribute.spline.float(curves, name=RP_SCALE, value=base)
            scale = g.NamedAttribute.float(RP_SCALE).o.attribute * factor.mix.float(1, tip)
            foot = (g.SplineParameter().o.length * -1.6 / given.max_scale).exp()
            flare = is_trunk.switch.float(1, foot * given.flare + 1)
            drawn = g.NamedAttribute.float("radius").o
            thickness = drawn.exists.switch.float(1, drawn.attribute)
            curves = g.SetCurveRadius(curves, radius=scale * half_width * flare * thickness)
        curves = g.SetCurveNormal(curves, mode="Minimum Twist")
        curves = g.StoreNamedAttribute.spline.integer(curves, name=RP_LIMB, value=g.Index())
        curves >> tree.outputs.geometry("Stems")
        of_spline(curves, 0, g.SplineLength().o.length) >> tree.outputs.float("Height")
        along(curves, 0, 0).position >> tree.outputs.vector("Root")
