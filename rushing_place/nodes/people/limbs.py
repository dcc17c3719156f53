"""A crowd's feet, legs and arms. A matrix takes a bone's head from the origin to its place."""

from math import radians

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, MatrixSocket, RotationSocket, SocketAccessor
from nodebpy.types import InputRotation, InputVector

from ...scene.people.gait import HALF_TRACK, Gait
from ...scene.people.skeleton import BONES
from ..group import GeometryGroup, GeometryTree
from .lanes import LanePlace
from .timeline import CrowdTimeline


def turned(angles: tuple[FloatSocket | float, ...]) -> RotationSocket:
    return (g.CombineXYZ(*angles).o.vector * radians(1)).euler_to_rotation()


def matrix(
    place: InputVector, rotation: InputRotation = (0, 0, 0), scale: InputVector = (1, 1, 1)
) -> MatrixSocket:
    return g.CombineTransform(place, rotation, scale).o.transform


def from_parent(bone: str, parent: str) -> tuple[float, float, float]:
    """From the head of `parent` to the head of `bone`, in the rest pose."""
    x, y, z = BONES[bone].head - BONES[parent].head
    return x, y, z


class CrowdFoot(GeometryGroup):
    """A foot in the crowd's space. Its footprints are fixed, so it cannot slide on them."""

    class Outputs(SocketAccessor):
        foot: MatrixSocket
        toe: MatrixSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        inputs = tree.inputs
        lanes, table, lane = (
            inputs.geometry("Lanes"),
            inputs.geometry("Table"),
            inputs.integer("Lane"),
        )
        pace, gait_pace, phase = (inputs.float(name) for name in ("Pace", "Gait Pace", "Phase"))
        start, speed, size, side = (
            inputs.float(name) for name in ("Start", "Speed", "Size", "Side")
        )
        first_phase, cadence = inputs.float("First Phase"), inputs.float("Cadence")
        with g.Frame("Step"):
            step = Gait(gait_pace).step(phase)
        with g.Frame("Last and next footprints"):
            places = []
            for footprint in (step.footprint, step.footprint + 1):
                strides = (footprint - first_phase) / cadence
                then = CrowdTimeline(**{"Table": table, "Pace": pace, "At Strides": strides})
                distance = start + speed * then.o.distance_then
                places.append(LanePlace(Lanes=lanes, Lane=lane, Distance=distance).o)
            position = step.carried.mix.vector(*(place.position for place in places))
            tangent = step.carried.mix.vector(*(place.tangent for place in places))
        with g.Frame("Bones"):
            heading = g.AxesToRotation(tangent * -1, (0, 0, 1), primary="Y", secondary="Z")
            ankle = g.CombineXYZ(side * HALF_TRACK, *step.ankle[1:])
            foot = matrix(position, heading, size) @ matrix(ankle, turned((step.pitch, 0, 0)))
            bend = turned((step.toe_pitch - step.pitch, 0, 0))
            toe = foot @ matrix(from_parent("toe.L", "foot.L"), bend)
        foot >> tree.outputs.matrix("Foot")
        toe >> tree.outputs.matrix("Toe")


class CrowdLeg(GeometryGroup):
    """A leg from hip to ankle, with its knee forwards."""

    class Outputs(SocketAccessor):
        thigh: MatrixSocket
        shin: MatrixSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        hip, ankle = tree.inputs.vector("Hip"), tree.inputs.vector("Ankle")
        span, bone = ankle - hip, BONES["thigh.L"].length
        hinge = g.VectorMath.cross_product((0, -1, 0), span).o.vector
        # The thigh and the shin are equally long, to within half a centimetre.
        aside = ((bone + BONES["shin.L"].length) ** 2 - span.dot(span)).max(0).sqrt() / 2
        knee = hip + span * (bone / (bone + BONES["shin.L"].length))
        knee += span.cross(hinge).normalize() * aside
        for name, head, tail in (("Thigh", hip, knee), ("Shin", knee, ankle)):
            rotation = g.AxesToRotation(head - tail, hinge, primary="Z", secondary="X")
            matrix(head, rotation) >> tree.outputs.matrix(name)


class CrowdArm(GeometryGroup):
    """An arm that swings from a trunk."""

    class Outputs(SocketAccessor):
        upper_arm: MatrixSocket
        forearm: MatrixSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        trunk = tree.inputs.matrix("Trunk")
        pace, phase, side, laden = map(tree.inputs.float, ("Gait Pace", "Phase", "Side", "Laden"))
        upper, lower = map(turned, Gait(pace).arm(phase, side, laden))
        x, y, z = from_parent("upper_arm.L", "hips")
        upper_arm = matrix(g.CombineXYZ(side * x, y, z).o.vector.transform(trunk), upper)
        elbow = g.TransformPoint(from_parent("forearm.L", "upper_arm.L"), upper_arm)
        upper_arm >> tree.outputs.matrix("Upper Arm")
        matrix(elbow, lower) >> tree.outputs.matrix("Forearm")
