"""Rays in Cycles that go on through whatever is clear. Its Raycast node stops at any face."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ...blender.names import (
    CARD_UV,
    RP_CARD,
    RP_FACE,
    RP_IS_HULL,
    RP_SHADOW_MASK,
    RP_SHADOW_SHELL,
    RP_SKIP,
)
from ...scene.compositing.rest_places import OVAL_CENTRE, OVAL_RADIUS
from ...scene.sight.reading import CLEAR
from ..group import ShaderGroup, ShaderTree
from .sockets import number

GAP = 1e-4
"""How far from a surface a ray starts, as a share of the distance from the camera."""
_RAYS = 6
"""Rays in a row: one leaves the object's own hull, four may cross another, and the last hits."""
_ROUNDING = 5e-7
_SHELLS = 8
"""A shell is two of its distances thick, and more on an instance that was scaled up."""


def only_in_cycles(value: FloatSocket | float) -> FloatSocket:
    """0 in EEVEE, which has no IES node and so compiles nothing that leads to one."""
    scaled, unit = (s.IESTexture(strength=each).o.factor for each in (value, 1))
    return scaled / unit


class ShadowOpenings(ShaderGroup):
    """How much light passes what a ray has hit. Each file fills this in for its cut-outs."""

    class Outputs(SocketAccessor):
        is_clear: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        mask = tree.inputs.vector("Mask", None, "The face's attribute", hide_value=True)
        tree.inputs.vector("Position", None, "Where the ray hit", hide_value=True)
        for name in ("Normal", "Start", "Direction"):
            tree.inputs.vector(name, hide_value=True)
        tree.inputs.float("Distance")
        (1 - mask.x) * ((mask.z - CLEAR).abs() < 0.5) >> tree.outputs.float("Is Clear")


class ShadowRay(ShaderGroup):
    """One ray, and how much of it goes on through what it hit: a hull, or a clear surface."""

    class Outputs(SocketAccessor):
        is_hit: FloatSocket
        is_clear: FloatSocket
        is_face: FloatSocket
        position: VectorSocket
        left: FloatSocket
        solid_within: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        given, give = tree.inputs, tree.outputs
        start, direction = (given.vector(name, hide_value=True) for name in ("Start", "Direction"))
        distance = given.float("Distance")
        is_last = given.float("Last", 0, "At 1 every dab and hull blocks, to shade deep foliage")
        within = given.float("Solid Within", 0, "How far off the face of a solid shell may be")

        ray = s.Raycast(start, direction, distance)
        with s.Frame("An oval stands in for a tree's dab, as in the surface anchor's layer"):
            is_card = ray.items.float(RP_CARD).output
            in_oval = ray.items.vector(CARD_UV).output.distance(OVAL_CENTRE) < OVAL_RADIUS
            is_hull = ray.items.float(RP_IS_HULL).output
            blocks = is_last.mix.float(is_card * in_oval, is_card + is_hull)
        mask = ray.items.vector(RP_SHADOW_MASK).output
        place, normal = ray.o.hit_position, ray.o.hit_normal
        cast = {"Start": start, "Direction": direction, "Distance": distance}
        is_open = ShadowOpenings(Mask=mask, Position=place, Normal=normal, **cast).o.is_clear
        with s.Frame("A shell round a linked face leads the ray past that face, or on to it"):
            shell = ray.items.float(RP_SHADOW_SHELL).output
            least = (place.length() + ray.o.hit_distance + 1) * _ROUNDING
            # That face may have marks from its own file, whose numbers mean something else here.
            is_open = is_open * (1 - (ray.o.hit_distance < within)).max(shell > 0)
            passed = shell * (is_open > 0)
            slant = normal.dot(direction).abs().max(0.05)
            depth = (passed * _SHELLS).max(least) / slant
            step = (shell > 0).mix.float(s.CameraData().o.view_distance * GAP, depth)
        ray.o.is_hit >> give.float("Is Hit")
        is_skipped = ray.items.float(RP_SKIP).output - blocks - (passed > 0) > 0.5
        is_skipped.max(is_open) >> give.float("Is Clear")
        ray.items.vector(RP_FACE).output.y >> give.float("Is Face")
        (place + direction.scale(step)) >> give.vector("Position", description="To go on from")
        distance - ray.o.hit_distance >> give.float("Left")
        (shell - passed) * _SHELLS / slant >> give.float("Solid Within")


def _beyond(
    start: VectorSocket, direction: VectorSocket, distance: FloatSocket, past_faces: FloatSocket
) -> FloatSocket:
    """1 if one more surface lies on the way. It stands for all the rest, so it counts as solid."""
    ray = s.Raycast(start, direction, distance)
    skip, card, hull, shell = (
        ray.items.float(name).output for name in (RP_SKIP, RP_CARD, RP_IS_HULL, RP_SHADOW_SHELL)
    )
    is_air = skip - card - hull - (shell > 0) > 0.5
    is_unseen = ray.items.vector(RP_SHADOW_MASK).output.distance((0, 0, CLEAR)) < 1e-3
    is_face = ray.items.vector(RP_FACE).output.y * past_faces
    return (1 - is_air.max(is_unseen).max(is_face)) * ray.o.is_hit


class RayChain(ShaderGroup):
    """In Cycles, the share of light that is stopped within a distance."""

    class Outputs(SocketAccessor):
        is_blocked: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        start = tree.inputs.vector("Start", hide_value=True)
        direction = tree.inputs.vector("Direction", hide_value=True)
        left = number(tree, "Distance", 0, "At 0 no ray is cast", 0, 1e6)
        past_faces = number(tree, "Past Faces", 0, "At 1 characters' faces do not count", 0, 1)

        light: FloatSocket | float = 1
        within: FloatSocket | float = 0
        for turn in range(1, _RAYS + 1):
            more = {"Last": float(turn == _RAYS), "Solid Within": within}
            ray = ShadowRay(Start=start, Direction=direction, Distance=left, **more).o
            passed = ray.is_clear.max(ray.is_face * past_faces) * ray.is_hit
            light = (passed + (1 - ray.is_hit)) * light
            start, left, within = ray.position, ray.left * (passed > 0), ray.solid_within
        with s.Frame("What is too deep to be read"):
            light = (1 - _beyond(start, direction, left, past_faces)) * light
        only_in_cycles(1 - light) >> tree.outputs.float("Is Blocked")
