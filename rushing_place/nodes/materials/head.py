"""The ball that stands for a character's head: the modifier that follows it, and what it shades."""

from typing import NamedTuple

from nodebpy import geometry as g
from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ...blender.names import RP_FACE, RP_HEAD_CENTRE, RP_HEAD_NOSE, RP_HEAD_UP, RP_NECK
from ..group import GeometryTree, Modifier, ShaderGroup, ShaderTree
from ..shared.rays import RayChain, only_in_cycles
from ..shared.sockets import factor
from .neck import calm_normal, in_shadow_of_head

# All in radii of the head.
_REACH = 1.5  # how far in front of the face hair can hang
_CLEARANCE = 0.08  # how far lids and lashes stand out of a face
_NOSE = 0.3


class HeadShape(Modifier):
    """Tells cel materials where a character's head is. It changes neither shape nor normals."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = tree.inputs
        geometry = given.geometry("Geometry")
        head = given.object("Head", description="A ball of radius 1, with its top along Z")
        weight = factor(tree, "Face", 1, "Where the ball shades. It can come from a vertex group")
        tip = "Shade all that lies at the ball too. It is for a face that has bones of its own"
        is_whole = given.boolean("Whole Ball", description=tip)
        nose = given.vector("Nose", (0, -1, 0), "Its tip, in the ball's space")
        is_alone = given.boolean(
            "Only Face", description="Whether the object has no hair, so that none of it casts"
        )
        tip = "Steps of smoothing for the shade below the head. At 0 this is no neck"
        steps = given.integer("Neck", 0, tip, min_value=0, max_value=1000)
        ball = g.ObjectInfo(head, transform_space="RELATIVE").o.transform
        up = ball.transform_direction((0, 0, 1))
        radii = g.Position().o.position.distance(ball.translation) / up.length()
        weight = weight.max(radii.map_range(1.5, 1.2) * is_whole)
        values = {
            RP_HEAD_CENTRE: ball.translation,
            RP_HEAD_UP: up,
            RP_NECK: calm_normal(geometry, ball.translation, up, steps),
            RP_HEAD_NOSE: ball.transform_direction(nose),
            RP_FACE: g.CombineXYZ(weight, is_alone, steps > 0).o.vector,
        }
        for name, value in values.items():
            geometry = g.StoreNamedAttribute.point.vector(
                geometry, name=name, value=value
            ).o.geometry
        geometry >> tree.outputs.geometry("Geometry")


class Head(NamedTuple):
    """In the world. On an object with no head, the radius and the face are 0."""

    outward: VectorSocket  # from its middle to the surface
    up: VectorSocket
    nose: VectorSocket
    radius: FloatSocket
    face: FloatSocket
    is_only_face: FloatSocket
    has_neck: FloatSocket


def read_head() -> Head:
    def stored(name: str, kind: str) -> VectorSocket:
        own = s.Attribute(attribute_name=name).o.vector
        turned = s.VectorTransform(own, convert_from="OBJECT", convert_to="WORLD")
        turned.node.vector_type = kind
        return turned.o.vector

    with s.Frame("The head"):
        up, face = stored(RP_HEAD_UP, "VECTOR"), s.Attribute(attribute_name=RP_FACE).o.vector
        outward = s.Geometry().o.position - stored(RP_HEAD_CENTRE, "POINT")
        nose = stored(RP_HEAD_NOSE, "VECTOR")
        return Head(outward, up.normalize(), nose, up.length(), face.x, face.y, face.z)


class NeckShading(ShaderGroup):
    """On a character's neck, a smoothed normal and the shadow of the head's ball."""

    class Outputs(SocketAccessor):
        normal: VectorSocket
        shadow: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        own = tree.inputs.vector("Normal", hide_value=True)
        light = tree.inputs.vector("Direction", None, "Towards the light", hide_value=True)

        head, calm = read_head(), s.Attribute(attribute_name=RP_NECK).o.vector
        # A normal of no length would turn into no number.
        turned = s.VectorTransform(calm + 1e-6, convert_from="OBJECT", convert_to="WORLD")
        turned.node.vector_type = "NORMAL"
        front = turned.o.vector.scale(s.Geometry().o.backfacing.mul_add(-2, 1))
        calm.length().mix.vector(own, front).normalize() >> tree.outputs.vector("Normal")
        shadow = in_shadow_of_head(head.outward, head.up, head.radius, light)
        shadow * head.has_neck * (head.face < 0.5) >> tree.outputs.float("Shadow")


class FaceShading(ShaderGroup):
    """The normal of the head's ball, and the shadow that hair casts on the face."""

    class Outputs(SocketAccessor):
        normal: VectorSocket
        shadow: FloatSocket
        face: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        own = tree.inputs.vector("Normal", hide_value=True)
        light = tree.inputs.vector("Direction", None, "Towards the light", hide_value=True)
        roundness = factor(tree, "Roundness", 0.5, "0 is a pillar, and 1 a ball")
        length = factor(tree, "Hair Shadow", 0.1, "In radii of the head")

        head, geometry = read_head(), s.Geometry().o
        view = geometry.incoming
        with s.Frame("Where the line of sight meets the ball, so that no feature bends an edge"):
            across = (head.outward - head.outward.project(view)).scale(1 / head.radius)
            across = across - across.project(head.up).scale(1 - roundness)
            across = across - across.project(view)
            ball = (across + view.scale((1 - across.dot(across)).max(0).sqrt())).normalize()
        with s.Frame("The light is levelled, since no one draws a face dark under a high sun"):
            level = (light - light.project(head.up).scale(0.7)).normalize()
            mirror = (level + light).normalize()
            # Two reflections make the least rotation from one direction to another.
            normal = ball.reflect(level).reflect(mirror)
        with s.Frame("Hair that is seen a short way towards the light casts a shadow"):
            aside = light + head.up.scale(0.5)
            aside = (aside - aside.project(view)).scale(length * head.radius)
            reach = head.radius * _REACH
        with s.Frame("If face and hair are one object, stop short of the skin and of the nose"):
            skin = (head.radius * _CLEARANCE - aside.dot(ball)) / ball.dot(view).max(0.2)
            to_nose = head.nose - head.outward - aside
            is_by_nose = to_nose.cross(view).length() < head.radius * _NOSE
            nose = (to_nose.dot(view) + head.radius * 0.05) * is_by_nose
            # A brow slopes away, so what lies on it is a little behind the skin that it shades.
            short = head.is_only_face.mix.float(skin.max(nose).max(0), length * head.radius * -0.6)
        with s.Frame("Exactly along a line of sight, or EEVEE's ray stops half way"):
            lens = s.VectorTransform((0, 0, 0), convert_from="CAMERA", convert_to="WORLD")
            lens.node.vector_type = "POINT"
            to_lens = lens.o.vector - geometry.position
            converges = s.Math.less_than(to_lens.normalize().distance(view), 1e-3).o.value
            sight = converges.mix.vector(view, (to_lens - aside).normalize())
        start = geometry.position + aside + sight.scale(reach)
        left = (reach - short).max(0) * (length > 0) * (head.face > 0.5)
        with s.Frame("EEVEE's rays see only what the camera does, so there one is enough"):
            back, is_eevee = sight.scale(-1), 1 - only_in_cycles(1)
            traced = RayChain(start=start, direction=back, distance=left, past_faces=1).o.is_blocked
            shadow = traced.round().max(
                s.Raycast(start, back, left * is_eevee).o.is_hit * is_eevee
            ) * (left > 0)
        head.face.mix.vector(own, normal).normalize() >> tree.outputs.vector("Normal")
        shadow >> tree.outputs.float("Shadow", description="1 in the shadow of hair")
        head.face >> tree.outputs.float("Face", description="1 on the face")
