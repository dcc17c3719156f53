"""The modifier. It leaves the shape as it came, and adds the hull beside it as instances."""

from nodebpy import geometry as g
from nodebpy.types import InputVector

from ...blender.names import (
    RP_IS_HULL,
    RP_LINE_INK,
    RP_LINE_NESTING,
    RP_LINE_OPTIONS,
    RP_LINE_SIZE,
    RP_LINE_TINT,
    RP_OUTLINE_ADAPTIVE,
    RP_OUTLINE_COLOUR,
    RP_OUTLINE_RAY,
    RP_SKIP,
)
from ...scene.sight.reading import LineKind
from ..group import GeometryGroup, GeometryTree, Modifier
from ..shared.sockets import factor, number
from .copies import OutlineRedrawn, OutlineValues
from .fins import SET_BACK, OutlineFins
from .hidden import OutlineHidden, face_depth, line_kind
from .material import outline_material
from .view import OutlineView

_WELD = 1e-6  # of the mesh's size
_DEEPENED, _DARKENED = (
    (0.1, 0.055, 0.055),
    (0.02, 0.015, 0.02),
)  # A line is redder than its surface.


class OutlineShell(GeometryGroup):
    """A welded mesh in the camera's space, pushed out along its normals and turned inside out."""

    def _build_group(self, tree: GeometryTree) -> None:
        mesh = tree.inputs.geometry("Mesh")
        width = tree.inputs.float("Width", subtype="DISTANCE", description="At each vertex")
        depth = tree.inputs.float("Depth", subtype="DISTANCE", description="Sets it further back")
        view = OutlineView().o
        outward = g.Normal().o.true_normal.scale(width * view.handedness)
        with g.Frame("Set back, or it would come through wherever normals disagree"):
            back = view.ray.scale((width * -SET_BACK - depth) / view.ray.z)
        grown = g.SetPosition(mesh, offset=outward + back)
        filled = g.DeleteGeometry(grown, line_kind() != LineKind.SOLID, domain="FACE")
        filled >> g.FlipFaces() >> tree.outputs.geometry("Shell")


class MeshOutline(Modifier):
    """An even line around a mesh, drawn by an inverted hull that changes no lighting."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        geometry = given.geometry("Geometry")
        unit = given.menu("Unit", "Pixels", description="What the width is measured in")
        pixels = given.float(
            "Width",
            3,
            min_value=0,
            max_value=100,
            subtype="PIXEL",
            description="In pixels of the render at 100%, at any distance from the active camera",
        )
        metres = given.float(
            "Thickness",
            0.02,
            min_value=0,
            max_value=100,
            subtype="DISTANCE",
            description="The width in the world, whatever the object's scale",
        )
        adaptive = given.boolean(
            "Adaptive", description="White over dark, and black over light, in the compositor"
        )
        colour = given.color("Colour", (0, 0, 0, 1), description="The line's colour, unlit")
        tip = "At 1 the line is a deep shade of the material beside it"
        tinting = factor(tree, "Surface Colour", 0, tip)
        with given.panel("Where", default_closed=True):
            weight = given.float(
                "Weight",
                1,
                min_value=0,
                max_value=1,
                subtype="FACTOR",
                description="Scales the width. The modifier can take it from a vertex group",
            )
            tip = "Draws the line only over what is at least this far behind it"
            gap = number(tree, "Least Gap", 0, tip, 0, 100, "DISTANCE")
            open_edges = given.boolean(
                "Open Edges", True, description="Draw the borders of sheets and holes"
            )
            instances = given.boolean(
                "Instances", True, description="Also outline what earlier modifiers instance"
            )
        # Blender makes an empty's modifiers wait for its collection only if one of them names it.
        collection = given.collection(
            "Collection", description="What an empty instances", hide_in_modifier=True
        )
        inherits = given.boolean(
            "Inherit",
            description="Draw the lines of the objects that an empty instances, with their values",
            hide_value=True,
            hide_in_modifier=True,
        )
        # Blender drops an object's particles and face instances if its nodes give any instance.
        tip = "Make the hull a part of the mesh, which keeps the object's particles"
        joins = given.boolean("Join", description=tip, hide_value=True, hide_in_modifier=True)
        tip = "Draw no line, which keeps the instances on the object's faces or vertices"
        yields = given.boolean("Yield", description=tip, hide_value=True, hide_in_modifier=True)

        view = OutlineView().o
        with g.Frame("The line's values: these, or those of the instanced objects"):
            in_pixels = g.MenuSwitch.boolean(unit, {"Pixels": True, "World": False}).o.output
            own_size = in_pixels.switch.vector(g.CombineXYZ(y=metres), g.CombineXYZ(x=pixels))
            tint = g.NamedAttribute.vector(RP_LINE_TINT).o.attribute
            deep = tint * tint.mul_add(_DEEPENED, _DARKENED)
            own: dict[str, InputVector] = {
                RP_LINE_SIZE: own_size.scale(weight) + g.CombineXYZ(z=gap + face_depth()),
                RP_LINE_INK: adaptive.switch.color(tinting.mix.color(colour, deep), (0, 0, 0, 1)),
                RP_LINE_OPTIONS: g.CombineXYZ(adaptive, open_edges, 1),
            }
            size, ink, options = (
                inherits.switch.vector(value, g.NamedAttribute.vector(name).o.attribute)
                for name, value in own.items()
            )
        with g.Frame("One welded mesh, in the camera's space"):
            whole = instances.switch.geometry(geometry, g.RealizeInstances(geometry))
            is_hull = g.NamedAttribute.float(RP_SKIP).o.attribute > 0.5
            is_left_out = is_hull | (inherits & (options.z < 0.5))
            solid = g.DeleteGeometry(g.SeparateComponents(whole).o.mesh, is_left_out, domain="FACE")
            weighted = g.CaptureAttribute.point(solid)
            size = weighted.items.vector(size, "Size").output
            ink = weighted.items.vector(ink, "Ink").output
            bounds = g.BoundingBox(weighted.o.geometry).o
            near = bounds.max.distance(bounds.min) * _WELD
            welded = g.MergeByDistance(weighted.o.geometry, distance=near)
            placed = g.TransformGeometry(welded, mode="Matrix", transform=view.to_camera)
            seen = OutlineHidden(mesh=placed).o
        with g.Frame("Width"):
            width, depth = (size.x * view.pixel + size.y) * seen.weight, size.z + seen.depth
            # Perspective stretches whatever is round towards the sides of the frame.
            squeeze = (size.x > 0).switch.float(1, abs(view.ray.normalize().z))
        with g.Frame("The hull"):
            to_object = view.to_camera.invert()
            fins = g.StoreNamedAttribute.point.vector(
                OutlineFins(
                    mesh=seen.mesh,
                    width=width,
                    depth=depth,
                    seen=seen.edges,
                    open_edges=options.y > 0.5,
                ),
                name=RP_OUTLINE_RAY,
                value=view.ray.transform_direction(to_object),
            )
            shell = OutlineShell(mesh=seen.mesh, width=width * squeeze, depth=depth)
            # Solid shading ignores a material's culling, so there the shell would hide the object.
            parts = g.GeometryToInstance(
                *(
                    g.TransformGeometry(part, "Matrix", transform=to_object)
                    >> g.SetMaterial(material=outline_material(name, shows_in_solid=part is fins))
                    for name, part in (("Shell", shell), ("Fins", fins))
                )
            )
        with g.Frame("Ink"):
            hull = (
                parts
                >> g.StoreNamedAttribute.point.color(name=RP_OUTLINE_COLOUR, value=ink)
                >> g.StoreNamedAttribute.point.float(name=RP_OUTLINE_ADAPTIVE, value=options.x)
                >> g.StoreNamedAttribute.face.float(name=RP_SKIP, value=1)
                >> g.StoreNamedAttribute.face.float(name=RP_IS_HULL, value=1)
            )
        with g.Frame("Copies in instanced collections"):
            valued = OutlineValues(
                geometry=geometry,
                size=own[RP_LINE_SIZE],
                ink=own[RP_LINE_INK],
                options=own[RP_LINE_OPTIONS],
                instances=instances,
            )
            valued = inherits.switch.geometry(valued, geometry)
            listed = g.DomainSize(collection.instances(), component="INSTANCES").o.instance_count
            redraws = instances & (listed > 0)
            redrawn = OutlineRedrawn(geometry=valued, realized=whole).o
            nested = g.StoreNamedAttribute.instance.float(
                hull, name=RP_LINE_NESTING, value=redrawn.nesting
            )
            joined = redraws.switch.geometry(
                g.JoinGeometry([valued, hull]), g.JoinGeometry([redrawn.geometry, nested])
            )
        joined = joins.switch.geometry(joined, g.RealizeInstances(joined))
        is_drawn = (inherits | (in_pixels.switch.float(metres, pixels) > 0)) & ~yields
        is_drawn.switch.geometry(geometry, joined) >> tree.outputs.geometry("Geometry")
