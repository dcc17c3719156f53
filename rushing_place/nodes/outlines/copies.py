"""How a collection's instance takes over the outlines of the objects in it.

A hull fits one position relative to the camera, so each instance needs its own. Outlined objects
store their line's values as attributes, and the instance's modifier draws new hulls from those.
Deleting the old hulls would turn the objects into bare meshes, which loses lights and whatever
materials read from objects. So the modifier marks the old hulls, and their material hides them.
"""

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, GeometrySocket, SocketAccessor

from ...blender.names import RP_LINE_INK, RP_LINE_NESTING, RP_LINE_OPTIONS, RP_LINE_SIZE
from ..group import GeometryGroup, GeometryTree
from .material import REDRAWN


class OutlineValues(GeometryGroup):
    """Leave a line's values on the geometry, for instances of its collection to read."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        geometry = given.geometry("Geometry")
        values = {
            RP_LINE_SIZE: given.vector(
                "Size", description="The width in pixels and in the world, and the gap"
            ),
            RP_LINE_INK: given.vector("Ink", description="The colour"),
            RP_LINE_OPTIONS: given.vector("Options", description="Adaptive, Open Edges, and 1"),
        }
        instances = given.boolean("Instances", description="Whether they have the line too")
        # Storing on points would reach into instances, and turn instanced objects into meshes.
        own = g.DeleteGeometry(geometry, True, domain="INSTANCE")
        bare = g.SeparateComponents(geometry).o.instances
        lined = bare
        for name, value in values.items():
            own = g.StoreNamedAttribute.point.vector(own, name=name, value=value)
            lined = g.StoreNamedAttribute.instance.vector(lined, name=name, value=value)
        joined = g.JoinGeometry([own, instances.switch.geometry(bare, lined)])
        joined >> tree.outputs.geometry("Geometry")


class OutlineRedrawn(GeometryGroup):
    """Hide the hulls inside an empty's collection, which were made for another place."""

    class Outputs(SocketAccessor):
        geometry: GeometrySocket
        nesting: FloatSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        geometry = tree.inputs.geometry("Geometry")
        whole = tree.inputs.geometry("Realized", description="The same, with no instances")
        inner = g.NamedAttribute.float(RP_LINE_NESTING).o.attribute
        deepest = g.AttributeStatistic.point.float(whole, attribute=inner).o.max
        name = REDRAWN[0]
        for level, other in enumerate(REDRAWN[1:]):
            name = (deepest > level + 0.5).switch.string(name, other)
        # An earlier outline of the same empty is in the right place.
        marked = g.StoreNamedAttribute.instance.float(geometry, inner < 0.5, name=name, value=1)
        marked >> tree.outputs.geometry("Geometry")
        (deepest + 1) >> tree.outputs.float("Nesting", description="For the new hull")
