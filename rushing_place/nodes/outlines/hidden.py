"""Where a mesh gets no line: on what is not seen, and round eyes and mouths."""

from nodebpy import geometry as g
from nodebpy.builder import (
    BooleanSocket,
    FloatSocket,
    GeometrySocket,
    IntegerSocket,
    SocketAccessor,
)

from ...blender.names import RP_FACE, RP_HEAD_UP, RP_LINE_KIND
from ...scene.sight.reading import LineKind
from ..group import GeometryGroup, GeometryTree
from .view import OutlineView

_FACE_GAP = 0.3
"""In radii of the head. A jaw stands further than this from the neck, and lids and lips do not."""
_HEAD_GAP = 0.04
"""The same where the hair is part of the object, and needs its own lines."""
_SURROUNDED = 0.3
"""A border is a hole's if its faces lead away from its middle by at least this cosine."""


def line_kind() -> IntegerSocket:
    return g.NamedAttribute.integer(RP_LINE_KIND).o.attribute


def face_depth() -> FloatSocket:
    """How far back the lines of a character's face are set, in the world."""
    own = g.ObjectInfo(g.SelfObject()).o.transform
    radius = own.transform_direction(g.NamedAttribute.vector(RP_HEAD_UP).o.attribute).length()
    face = g.NamedAttribute.vector(RP_FACE).o.attribute
    return radius * face.x * face.y.mix.float(_HEAD_GAP, _FACE_GAP)


class OutlineHidden(GeometryGroup):
    """Take cut-outs from a welded mesh in the camera's space, and find its holes."""

    class Outputs(SocketAccessor):
        mesh: GeometrySocket
        weight: FloatSocket
        depth: FloatSocket
        edges: BooleanSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        mesh = tree.inputs.geometry("Mesh")
        position, view = g.Position().o.position, OutlineView().o
        is_border = g.EdgeNeighbors().o.face_count == 1

        with g.Frame("Each border's size, if it is that of a hole"):
            leading = g.CaptureAttribute.edge(mesh)
            inward = (position.face.evaluate() - position).normalize()
            inward = leading.items.vector(inward, "Inward").output
            borders = g.SeparateGeometry(leading.o.geometry, is_border, domain="EDGE").o.selection
            loop = g.MeshIsland().o.island_index
            outward = position - position.point.mean(loop)
            is_hole = outward.normalize().dot(inward).point.mean(loop) > _SURROUNDED
            size = outward.length().point.mean(loop) * is_hole
        with g.Frame("A hole with something just behind it, as an eye has, gets no line"):
            nearest = g.SampleNearest(borders).o.index
            depth = g.SampleIndex.point.float(borders, size, nearest).o.value
            depth = is_border.edge.evaluate().switch.float(0, depth)
        with g.Frame("Lines taper to nothing where a cut-out begins"):
            is_cut = (line_kind() == LineKind.NONE).face.evaluate()
            points = g.CaptureAttribute.point(mesh)
            depth = points.items.float(depth, "Depth").output
            weight = points.items.float(is_cut.switch.float(1, 0), "Weight").output
            kept = g.DeleteGeometry(points.o.geometry, is_cut, domain="FACE")
        with g.Frame("A culled face shows only from the front"):
            is_away = g.Normal().o.true_normal.dot(view.ray) * view.handedness > 0
            is_shown = ~(is_away & (line_kind() == LineKind.CULLED))
        kept >> tree.outputs.geometry("Mesh")
        weight >> tree.outputs.float("Weight", description="Scales the width")
        depth >> tree.outputs.float("Depth", description="How far to set the line back")
        is_shown.face.evaluate() >> tree.outputs.boolean("Edges", description="Those that show")
