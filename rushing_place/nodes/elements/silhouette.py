"""A flat copy of a character near the lens, which shows where something hides the real one."""

from bpy.types import Material
from nodebpy import geometry as g
from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor
from nodebpy.types import InputVector

from ...blender.names import RP_AIR, RP_SKIP
from ..group import GeometryTree, Modifier, ShaderGroup, ShaderTree
from ..shared.bands import Bands
from ..shared.shift_colour import ShiftColour
from ..shared.sockets import factor
from ..shared.warp import Warp
from .air_cards import active_view, card_material, stored, with_material

_FLATNESS = 0.01
_STEPS = 8


class HiddenFromLens(ShaderGroup):
    """In Cycles, 1 if a solid lies on a stretch of the line of sight. Mist and rays are none."""

    class Outputs(SocketAccessor):
        hidden: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        start, left = tree.inputs.vector("Start"), tree.inputs.float("Distance")
        direction = s.Geometry().o.incoming * -1
        blocked: FloatSocket | float = 0
        for _ in range(_STEPS):
            ray = s.Raycast(start, direction, left)
            is_air = ray.items.float(RP_AIR).output > 0.5
            blocked = (ray.o.is_hit - is_air).max(blocked)
            start = ray.o.hit_position + direction * 1e-3
            left = (left - ray.o.hit_distance) * is_air
        assert isinstance(blocked, FloatSocket)
        blocked >> tree.outputs.float("Hidden")


def _material() -> Material:
    with s.material("RP Silhouette", clear=True) as built:
        here = s.Geometry().o
        with s.Frame("From behind this copy to just before the character"):
            slant = s.VectorTransform(here.incoming, convert_to="CAMERA").o.vector.z.abs()
            start = here.position - here.incoming * (stored("clear").factor / slant)
            reach = stored("gap").factor / slant
        with s.Frame("Lighter towards its edge"):
            push: dict[str, InputVector] = {
                "Position": stored("place").vector,
                "Amount": 0.12,
                "Scale": 5,
            }
            edge = Warp(Value=1.15 - stored("facing").factor, **push).o.value
            shift = {"Value": 0.9, "Saturation": -0.35, "Hue": -0.03}
            level = Bands(Value=edge, Count=3).o.value * stored("rim").factor
            ink = s.Emission(ShiftColour(Colour=stored("colour").color, Amount=level, **shift), 1)
        for engine, is_hidden in (
            ("EEVEE", s.Raycast(start, here.incoming * -1, reach).o.is_hit),
            ("CYCLES", HiddenFromLens(Start=start, Distance=reach).o.hidden),
        ):
            shown = is_hidden * s.LightPath().o.is_camera_ray
            s.MaterialOutput(s.MixShader(shown, s.TransparentBSDF(), ink)).node.target = engine
    material = card_material(built.material, "silhouette")
    material.diffuse_color[3] = 0
    return material


class Silhouette(Modifier):
    """Show a character's shape on whatever hides it from the active camera."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        given.geometry("Geometry")
        character = given.collection("Character", description="The objects whose shape shows")
        colour = given.color("Colour", (0.08, 0.36, 0.62, 1), "The silhouette's colour, unlit")
        rim = factor(tree, "Rim", 1, "How much lighter it is towards its edge")
        tip = "The share of the way to the camera in which walls count. Less is blurred less"
        reach = factor(tree, "Reach", 0.9, tip)

        view = active_view()
        with g.Frame("The character, in the camera's space"):
            whole = g.RealizeInstances(g.CollectionInfo(character, transform_space="RELATIVE"))
            is_hull = g.NamedAttribute.float(RP_SKIP).o.attribute > 0.5
            mesh = g.DeleteGeometry(g.SeparateComponents(whole).o.mesh, is_hull, domain="FACE")
            camera = g.CombineTransform(view.location, view.rotation).o.transform
            to_camera = camera.invert() @ view.to_world
            mesh = g.TransformGeometry(mesh, "Matrix", transform=to_camera)
            box = g.BoundingBox(mesh).o
            near, far, point = -box.max.z, -box.min.z, g.Position().o.position
            mesh = g.DeleteGeometry(mesh, near < view.lens.clip_start * 2)
        with g.Frame("Flattened, and brought forward along the lines of sight"):
            front = (near * (1 - reach)).max(view.lens.clip_start * 1.5)
            depth = front + (-point.z - near) * _FLATNESS
            shrink = view.lens.is_orthographic.switch.float(depth / -point.z, 1)
            ray = view.lens.is_orthographic.switch.vector(point.normalize(), (0, 0, -1))
            clear = (far + point.z) * _FLATNESS + front * 1e-3
        mesh = with_material(
            mesh,
            _material(),
            colour=colour,
            rim=rim,
            facing=g.Normal().o.normal.dot(ray).abs(),
            place=(point - box.min).scale(1 / box.max.distance(box.min)),
            clear=clear,
            gap=(near * 0.995 - depth - clear).max(0),
        )
        with g.Frame("EEVEE draws faces in order, so the far ones go first"):
            mesh = g.SortElements(mesh, sort_weight=point.z, domain="FACE")
        mesh = g.SetPosition(
            mesh, position=g.CombineXYZ(point.x * shrink, point.y * shrink, -depth)
        )
        own = g.TransformGeometry(mesh, "Matrix", transform=to_camera.invert())
        own >> tree.outputs.geometry("Silhouette")
