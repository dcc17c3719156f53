from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, GeometrySocket, SocketAccessor

from ...blender.names import RP_SCALE
from ..group import GeometryGroup, GeometryTree
from .fields import along, captured, limited, of_spline
from .settings import declare
from .stems import tip_share

MOST_VERTICES = 1_000_000


class TreeSegment(GeometryGroup):
    """The chosen mesh or a tube, measured by its bounds and fitted to radius 1 and height 1."""

    class Outputs(SocketAccessor):
        mesh: GeometrySocket
        half_width: FloatSocket
        height: FloatSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        given = declare(tree, "Segment")
        chosen = g.RealizeInstances(g.ObjectInfo(given.segment).o.geometry)
        chosen = g.SeparateComponents(chosen).o.mesh
        tube = g.Cylinder.none(vertices=12, side_segments=4, radius=0.5, depth=1).o.mesh
        box = g.BoundingBox(chosen).o
        extent = box.max - box.min
        is_solid = extent.z.min(extent.x.max(extent.y)) > 1e-5
        mesh = is_solid.switch.geometry(g.SetShadeSmooth.face(tube), chosen)
        with g.Frame("Bounds"):
            box = g.BoundingBox(mesh).o
            size = box.max - box.min
            half_width = size.x.max(size.y) / 2
            centred = g.Position().o.position - (box.min + box.max) * 0.5
            fitted = centred / g.CombineXYZ(half_width, half_width, size.z) + (0, 0, 0.5)
        g.SetPosition(mesh, position=fitted) >> tree.outputs.geometry("Mesh")
        half_width >> tree.outputs.float("Half Width")
        size.z >> tree.outputs.float("Height")


class TreeTrunk(GeometryGroup):
    """Segments end to end along each stem, bent to it, and as much shorter as they are thinner."""

    def _build_group(self, tree: GeometryTree) -> None:
        stems, mesh = tree.inputs.geometry("Stems"), tree.inputs.geometry("Mesh")
        height = tree.inputs.float("Height", 1, description="Of a segment at scale 1")
        tip = tip_share(declare(tree, "Scale Range").scale_range)
        with g.Frame("How many fit"):
            first = g.NamedAttribute.float(RP_SCALE).o.attribute * height
            fitting = (
                g.SplineLength().o.length / first * g.Math.logarithm(tip, 2.718282) / (tip - 1)
            )
            total = g.AttributeStatistic.spline.float(stems, attribute=fitting).o.sum
            most = MOST_VERTICES / g.DomainSize(mesh).o.point_count
            message = f"Segments are stretched to keep the trunk to {MOST_VERTICES:,} vertices"
            count = (fitting * (limited(total, most, message) / total)).round().max(1)
        with g.Frame("One copy for each"):
            seeds = g.Points(g.DomainSize(stems, component="CURVE").o.spline_count)
            seeds, stem, count = captured(
                seeds, stem=g.Index(), count=of_spline(stems, g.Index(), count)
            )
            copies = g.DuplicateElements.point(seeds, amount=count).o
            placed = g.RealizeInstances(g.InstanceOnPoints(copies.geometry, instance=mesh))
        with g.Frame("Every vertex finds its own place on the curve, so ends meet"):
            local = g.Position().o.position
            # The lengths are a geometric series.
            factor = (1 - tip ** ((copies.duplicate_index + local.z) / count)) / (1 - tip)
            here = along(stems, stem, factor)
            out = here.normal * local.x + here.tangent.cross(here.normal) * local.y
            bent = g.SetPosition(placed, position=here.position + out * here.value)
        bent >> tree.outputs.geometry("Mesh")
