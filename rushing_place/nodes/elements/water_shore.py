"""Measuring the shore in geometry, so that foam is the same in both engines and from any view."""

from nodebpy import geometry as g
from nodebpy.builder import (
    BooleanSocket,
    CollectionSocket,
    FloatSocket,
    GeometrySocket,
    IntegerSocket,
    VectorSocket,
)
from nodebpy.types import InputGeometry

from ...blender.names import (
    RP_REST,
    RP_SKIP,
    RP_SPLIT_FOR_BED,
    RP_SPLIT_FOR_SHORE,
    RP_WATER,
    RP_WATER_UV_SIZE,
)
from ...scene.elements.stand_ins import LIFT
from ...scene.elements.water_shore import OPEN_WATER
from ..group import GeometryGroup, GeometryTree, Modifier

_HALVINGS = 14
_MOST_FOR_SHORE, _MOST_FOR_BED = 40_000, 2000
"""Faces split in one halving. A longer shore or a wider bed is measured more coarsely."""
_CELL_BY_DISTANCE = 0.2
_STEEPEST_BED = 2.5
_LEEWAY = 1e-3


class WaterLine(GeometryGroup):
    """Edges along the line where a mesh passes through the water's surface."""

    def _build_group(self, tree: GeometryTree) -> None:
        land, water = tree.inputs.geometry("Land"), tree.inputs.geometry("Water")
        position = g.Position().o.position
        with g.Frame("Height above the nearest water"):
            held = g.CaptureAttribute.point(land)
            level = g.GeometryProximity(water).o.position.z
            height = held.items.float(position.z - level, "Height").output
            is_dry = (height > 0).switch.float(0, 1).point.evaluate()
        with g.Frame("Loose triangles that are partly wet"):
            is_whole = abs(is_dry.face.evaluate() - 0.5) > 0.499
            crossing = g.DeleteGeometry(held.o.geometry, is_whole, domain="FACE") >> g.Triangulate()
            loose = g.DeleteGeometry(crossing, is_whole, domain="FACE") >> g.SplitEdges()
        with g.Frame("Each corner slides along an edge to the surface"):
            ahead, behind = (g.OffsetCornerInFace(offset=step).o.corner_index for step in (1, -1))
            other = (abs(is_dry.corner.at(ahead) - is_dry) > 0.5).switch.integer(behind, ahead)
            share = height / (height - height.corner.at(other))
            met = position + (position.corner.at(other) - position).scale(share)
        g.SetPosition(loose, position=met.corner.evaluate()) >> tree.outputs.geometry("Line")


class WaterShore(Modifier):
    """Tell the water material how far it is to the shore and to the bed."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        geometry = given.geometry("Geometry")
        objects = given.collection(
            "Shore", description="What makes foam and shallows. It must not hold the water itself"
        )
        finest = given.float(
            "Precision",
            0.12,
            min_value=0.002,
            max_value=10_000,
            subtype="DISTANCE",
            description="The size of faces at the shore. Keep it under the foam's width",
        )
        uv_name = given.string("UV Map", "UVMap", description="The map that the water flows along")
        metre = given.float(
            "Metre",
            1,
            min_value=1e-5,
            max_value=1e5,
            subtype="DISTANCE",
            description="The length that the material takes for a metre. More makes it all larger",
        )
        ceiling = given.float(
            "Ceiling",
            LIFT / 2,
            subtype="DISTANCE",
            description="What is placed higher is left out, as stand-ins for hidden objects are",
            hide_value=True,
            hide_in_modifier=True,
        )

        to_world = g.SelfObject().o.self_object.matrix()
        position = g.Position().o.position
        place = position.transform(to_world)
        with g.Frame("The water's top, in the world"):
            placed = g.SetPosition(geometry, position=place)
            top = g.DeleteGeometry(placed, g.Normal().o.true_normal.z < 0.1, domain="FACE")
            surface = (_face_count(top) > 0).switch.geometry(placed, top)
        with g.Frame("The land"):
            bounds = g.BoundingBox(surface).o
            deepest = metre * OPEN_WATER
            land = _land(objects, bounds, deepest, ceiling)
            # Searching for the nearest water is slow, so leave out what is wholly under it.
            is_under = _is_whole_face(position.z < bounds.min.z - _LEEWAY)
            line = WaterLine(land=g.DeleteGeometry(land, is_under, domain="FACE"), water=surface)
            nearest = g.GeometryProximity(line, sample_position=place, target_element="EDGES")
            shore = nearest.o.is_valid.switch.float(1e9, nearest.o.distance)
        with g.Frame("Metres in a unit of U, of V and of the world"):
            size = _uv_size(geometry, g.NamedAttribute.vector(uv_name).o.attribute, place)
            size = size.scale(1 / metre)
        with g.Frame("Halve the faces that are large for their distance from the shore or the bed"):
            ends = g.EdgeVertices().o
            span = (ends.position_1 - ends.position_2).transform_direction(to_world).length()
            span = span.edge.evaluate()
            by_shore = span > ((shore - span) * _CELL_BY_DISTANCE).max(finest)
            under = g.GeometryProximity(land, sample_position=place).o
            by_bed = under.is_valid & (span > under.distance * 0.4)
            fine = _refined(geometry, by_shore, by_bed, is_large=span > finest * 4)
        with g.Frame("Depth, which also gets shallower towards walls and posts"):
            bed = g.Raycast.float(
                land, source_position=place, ray_direction=(0, 0, -1), ray_length=deepest
            )
            # With no land at all, Raycast gives a distance of 0.
            depth = bed.o.is_hit.switch.float(deepest, bed.o.hit_distance)
            depth = depth.min(shore * _STEEPEST_BED)
            measures = g.CombineXYZ(shore.min(deepest) / metre, depth / metre, 1)
        (
            fine
            >> g.StoreNamedAttribute.point.vector(name=RP_WATER, value=measures)
            >> g.StoreNamedAttribute.point.vector(name=RP_WATER_UV_SIZE, value=size)
            >> g.StoreNamedAttribute.point.vector(name=RP_REST, value=position)
            >> tree.outputs.geometry("Geometry")
        )


def _face_count(mesh: InputGeometry) -> IntegerSocket:
    return g.DomainSize(mesh, component="MESH").o.face_count


def _land(
    objects: CollectionSocket,
    water: g.BoundingBox._Outputs,
    deepest: FloatSocket,
    ceiling: FloatSocket,
) -> g.DeleteGeometry:
    """One mesh of everything that may touch the water or lie under it, without hulls and cards."""
    bounds = g.InstanceBounds().o
    transform = g.InstanceTransform().o.transform
    middle = ((bounds.min + bounds.max) * 0.5).transform(transform)
    radius = ((bounds.max - bounds.min) * transform.scale).length() * 0.5
    gap = middle.distance(middle.max(water.min - g.CombineXYZ(z=deepest).o.vector).min(water.max))
    # An instanced collection has no bounds of its own.
    is_far = ((gap > radius) & (radius > 0)) | (middle.z > ceiling)
    near = g.DeleteGeometry(objects.instances(separate_children=True), is_far, domain="INSTANCE")
    mesh = g.SeparateComponents(g.RealizeInstances(near)).o.mesh
    is_over = _is_whole_face(g.Position().o.position.z > water.max.z + _LEEWAY)
    is_skipped = g.NamedAttribute.float(RP_SKIP).o.attribute > 0.5
    return g.DeleteGeometry(mesh, is_over | is_skipped, domain="FACE")


def _is_whole_face(condition: BooleanSocket) -> BooleanSocket:
    """Read on faces, this is true only where the condition is true at all of the face's points."""
    return condition.point.evaluate()


def _uv_size(mesh: GeometrySocket, uv: VectorSocket, place: VectorSocket) -> VectorSocket:
    corners = [g.OffsetCornerInFace(offset=step).o.corner_index for step in (1, -1)]
    (side, other_side), (step, other_step) = (
        [field.corner.at(corner) - field for corner in corners] for field in (place, uv)
    )
    area, *lengths = (
        g.AttributeStatistic.corner.float(mesh, attribute=vector.length()).o.sum
        for vector in (
            step.cross(other_step),
            side.scale(other_step.y) - other_side.scale(step.y),
            side.scale(other_step.x) - other_side.scale(step.x),
        )
    )
    along_u, along_v = (length / area for length in lengths)
    return g.CombineXYZ(along_u, along_v, 1).o.vector


def _refined(
    mesh: GeometrySocket, by_shore: BooleanSocket, by_bed: BooleanSocket, is_large: BooleanSocket
) -> g.RemoveNamedAttribute:
    zone = g.RepeatZone(_HALVINGS)
    rough, done = zone.items.geometry(mesh, "Rough"), zone.items.geometry(name="Done")
    # Both tests are slow, so each is stored once, and the bed is tested only under large faces.
    store = g.StoreNamedAttribute.face.boolean
    marked = store(rough.current, name=RP_SPLIT_FOR_SHORE, value=by_shore)
    marked = store(marked, selection=is_large, name=RP_SPLIT_FOR_BED, value=by_bed)
    by_shore, by_bed = (
        g.NamedAttribute.boolean(name).o.attribute
        for name in (RP_SPLIT_FOR_SHORE, RP_SPLIT_FOR_BED)
    )
    by_shore, by_bed = (
        wanted & (g.AttributeStatistic.face.float(marked, attribute=wanted).o.sum < most)
        for wanted, most in ((by_shore, _MOST_FOR_SHORE), (by_bed & is_large, _MOST_FOR_BED))
    )
    parts = g.SeparateGeometry(marked, by_shore | by_bed, domain="FACE")
    g.SubdivideMesh(parts.o.selection, 1) >> rough.next
    g.JoinGeometry([done.current, parts.o.inverted]) >> done.next
    fine = g.JoinGeometry([done.result, rough.result])
    return (
        fine
        >> g.RemoveNamedAttribute(name=RP_SPLIT_FOR_SHORE)
        >> g.RemoveNamedAttribute(name=RP_SPLIT_FOR_BED)
    )
