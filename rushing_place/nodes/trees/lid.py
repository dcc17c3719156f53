"""A flat sheet over a ground, which stays as it is when the ground's faces change."""

from typing import NamedTuple

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, GeometrySocket, ObjectSocket, VectorSocket

_HALVINGS = 6


class Lid(NamedTuple):
    mesh: GeometrySocket
    down: VectorSocket
    """Along one of the ground's own axes, so that trees move with it."""
    reach: FloatSocket
    """All of the ground is within this distance of the lid."""


def lid_over(ground: ObjectSocket) -> Lid:
    """The side of a box round the ground that shows most from above."""
    bounds = g.BoundingBox(g.RealizeInstances(g.ObjectInfo(ground).o.geometry)).o
    size = bounds.max - bounds.min
    # The box grows and moves in whole steps, whose limits lie off round numbers.
    sides = (2 ** (each * 1.1 + size.length() * 1e-4).log(2).ceil() for each in size)
    step = g.CombineXYZ(*sides).o.vector
    middle = ((bounds.min + bounds.max) * 0.5 / step + 0.53).floor() * step
    box = g.TransformGeometry(g.Cube(step * 2), translation=middle)
    matrix = g.ObjectInfo(ground, transform_space="RELATIVE").o.transform
    box = g.TransformGeometry(box, mode="Matrix", transform=matrix)

    inwards = middle.transform(matrix) - g.Position().o.position
    # Of two that show as much the upper wins, and the index settles any other tie.
    bias = 1 - inwards.z.sign() * 0.1 + g.Index().o.index * 1e-3
    shown = abs(g.Normal().o.true_normal.z) * g.FaceArea() * bias
    most = g.AttributeStatistic.face.float(box, attribute=shown).o.max
    mesh = g.SeparateGeometry.face(box, shown >= most).o.selection
    depth = g.AttributeStatistic.face.vector(mesh, attribute=inwards).o.mean
    margin = most.sqrt() * 1e-6
    # A ground may be flattened by a scale of 0.
    down = (depth.length() > margin).switch.vector((0, 0, -1), depth.normalize())
    return Lid(mesh, down, depth.length() * 2 + margin * 1000)


def tiles_over(lid: Lid, land: g.RealizeInstances) -> GeometrySocket:
    """The lid in tiles. Those with no land under them, as most beside a road, shrink to nothing.

    Deleting them would renumber the rest, and so give those other points.
    """
    here = g.Position().o.position
    normal, middle = (
        g.SampleIndex.face.vector(lid.mesh, each, 0).o.value
        for each in (g.Normal().o.true_normal, here)
    )
    to_lid = lid.down * ((middle - here).dot(normal) / lid.down.dot(normal))
    gap = g.GeometryProximity(g.SetPosition(land, offset=to_lid)).o.distance
    box = g.BoundingBox(lid.mesh).o
    is_bare = gap > box.min.distance(box.max) / 2 ** (_HALVINGS + 1)
    tiles = g.SplitEdges(g.SubdivideMesh(lid.mesh, _HALVINGS))
    return g.ScaleElements(tiles, is_bare, scale=0).o.geometry
