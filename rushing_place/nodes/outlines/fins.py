"""Strips on the silhouette, which make a hull's line even.

A hull that is pushed out along normals falls short at hard corners, and a mitre overshoots them.
So each silhouette edge gets a strip with rounded ends, exactly as wide on screen as the line.
"""

import math

from nodebpy import geometry as g
from nodebpy.builder import BooleanSocket, SocketAccessor, VectorSocket

from ..group import GeometryGroup, GeometryTree
from ..shared.rendered import rendered_setting
from .view import OutlineView

_STEPS = 3  # in each rounded end, which then falls short by 3.4% at most
_EDGE_ON = 1e-4  # the sine below which a face lies on neither side of an edge
SET_BACK = 2  # in widths, so that a strip's ends stay behind the surface beside them
_MOST_BLURRED_EDGES = 50_000


class OutlineSilhouette(GeometryGroup):
    """Which edges of a triangle mesh in the camera's space have all their faces on one side."""

    class Outputs(SocketAccessor):
        is_silhouette: BooleanSocket
        is_open: BooleanSocket
        outward: VectorSocket
        along: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        ends = g.EdgeVertices().o
        position = g.Position().o.position
        ray = OutlineView().o.ray
        with g.Frame("The plane through the edge and the camera"):
            across = ray.edge.evaluate().cross(ends.position_2 - ends.position_1).normalize()
        with g.Frame("The side of it that each face is on"):
            edge = g.EdgesOfCorner().o.next_edge_index
            opposite = position.corner.at(g.OffsetCornerInFace(offset=-1))
            lean = across.edge.at(edge).dot((opposite - position).normalize())
            side = g.Math.sign(lean).o.value * (abs(lean) > _EDGE_ON)
            corner = g.CornersOfEdge().o
            balance = side.corner.total(edge).corner.at(corner.corner_index) * (corner.total > 0)
            count = abs(side).corner.total(edge).corner.at(corner.corner_index)
        with g.Frame("Directions on screen"):
            flat = (across * (1, 1, 0)).normalize()
            outward = flat.scale(-g.Math.sign(balance).o.value)
            along = flat.cross((0, 0, -1))

        (abs(balance) > (count - 0.5).max(0.5)) >> tree.outputs.boolean("Is Silhouette")
        (corner.total == 1) >> tree.outputs.boolean("Is Open")
        outward >> tree.outputs.vector("Outward", description="Away from the edge's faces")
        along >> tree.outputs.vector("Along", description="From its first vertex to its second")


class OutlineFins(GeometryGroup):
    """Round-ended strips outside the silhouette of a welded mesh in the camera's space."""

    def _build_group(self, tree: GeometryTree) -> None:
        mesh = tree.inputs.geometry("Mesh")
        width = tree.inputs.float("Width", subtype="DISTANCE", description="At each vertex")
        depth = tree.inputs.float("Depth", subtype="DISTANCE", description="Sets them further back")
        is_seen = tree.inputs.boolean("Seen", True, description="Whether each edge can show")
        open_edges = tree.inputs.boolean("Open Edges", True, description="Draw borders too")
        view = OutlineView().o
        position = g.Position().o.position

        with g.Frame("Find the silhouette"):
            found = OutlineSilhouette().o
            edges = g.CaptureAttribute.edge(g.Triangulate(mesh, quad_method="Fixed"))
            is_drawn = found.is_silhouette & is_seen & (open_edges | ~found.is_open)
            drawn = edges.items.boolean(is_drawn, "Drawn").output
            outward = edges.items.vector(found.outward, "Outward").output
            along = edges.items.vector(found.along, "Along").output
            run = g.EdgeVertices().o
            start = edges.items.vector(run.position_1, "Start").output
        with g.Frame("Motion blur and vectors need the same edges at every moment"):
            is_blurred = rendered_setting(
                "blur + vectors",
                blur="scene.render.use_motion_blur",
                vectors="view_layer.use_pass_vector",
            )
            is_small = g.DomainSize(edges.o.geometry).o.edge_count <= _MOST_BLURRED_EDGES
            kept = (is_blurred > 0.5).switch.boolean(drawn, is_small)
            loose = (
                edges.o.geometry
                >> g.DeleteGeometry(selection=True, mode="ONLY_FACE", domain="FACE")
                >> g.SeparateGeometry(selection=kept, domain="EDGE")
                >> g.SplitEdges()
            )
        with g.Frame("Set the edges back"):
            back = view.ray.scale((width * -SET_BACK - depth) / view.ray.z)
            points = g.CaptureAttribute.point(loose)
            way = (position.distance(start) > 0).switch.float(-1, 1)
            way = points.items.float(way, "Way").output
        with g.Frame("Sweep each edge through a quarter turn at both ends"):
            points = g.CaptureAttribute.point(g.SetPosition(points.o.geometry, offset=back))
            reach = width * drawn
            sideways = points.items.vector(outward.scale(reach), "Sideways").output
            onward = points.items.vector(along.scale(reach * way), "Onward").output
            strips, newest = points.o.geometry, True
            for _ in range(_STEPS):
                grown = g.ExtrudeMesh(strips, newest, offset_scale=0, mode="EDGES").o
                strips, newest = grown.mesh, grown.top
            row = g.Index().o.index // g.DomainSize(loose).o.point_count
            angle = row * (math.pi / 2 / _STEPS)
            offset = onward.scale(angle.cos()) + sideways.scale(angle.sin())
            strips = g.SetPosition(strips, offset=offset)
        with g.Frame("Face the camera"):
            away = g.Normal().o.true_normal.dot(view.ray) * view.handedness > 0
            strips = g.FlipFaces(strips, away)
        strips >> tree.outputs.geometry("Fins")
