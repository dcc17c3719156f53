"""One person of a crowd, posed."""

from nodebpy import geometry as g
from nodebpy.builder import IntegerSocket, MatrixSocket, SocketAccessor
from nodebpy.types import InputFloat

from ...scene.people.crowd_parts import CROWD_BONES, LIMBS
from ...scene.people.gait import Gait
from ...scene.people.skeleton import BONES, LEG_REACH, SIDES
from ..group import GeometryGroup, GeometryTree
from .lanes import LanePlace, lane_facts
from .limbs import CrowdArm, CrowdFoot, CrowdLeg, from_parent, matrix, turned
from .timeline import CrowdTimeline


class CrowdFigure(GeometryGroup):
    """The matrix that carries one bone of one person from the rest pose to its place."""

    class Outputs(SocketAccessor):
        transform: MatrixSocket
        laps: IntegerSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        inputs = tree.inputs
        lanes, table = inputs.geometry("Lanes"), inputs.geometry("Table")
        lane, bone = inputs.integer("Lane"), inputs.integer("Bone")
        names = "Pace", "Place", "Speed", "Size", "Phase", "Laden"
        pace, place, speed, size, first_phase, laden = map(inputs.float, names)
        seconds = inputs.float("Seconds")

        with g.Frame("Along the lane"):
            now = CrowdTimeline(Table=table, Pace=pace, Seconds=seconds).o
            length, is_closed = lane_facts(lanes, lane)
            covered = speed * now.distance
            laps = is_closed.switch.float((place + covered / length) // 1, 0.0)
            start = (place - laps) * length
            here = LanePlace(Lanes=lanes, Lane=lane, Distance=start + covered).o
            heading = g.AxesToRotation((0, 0, 1), here.tangent * -1, primary="Z", secondary="Y")
            body = matrix(here.position, heading, size)
            to_body = body.invert()
        with g.Frame("Gait"):
            # Going faster for one's size takes longer strides as well as more of them.
            cadence = (speed / size) ** 0.4
            gait, phase = Gait(now.gait_pace * speed / size), first_phase + cadence * now.strides
            hips = g.CombineXYZ(*gait.hips(phase)).o.vector
            chest, head = map(turned, gait.trunk(phase))

        feet: dict[str, CrowdFoot.Outputs] = {}
        joints, drop = {}, 0.0
        shared = {"Lanes": lanes, "Table": table, "Lane": lane, "Pace": pace, "Start": start}
        shared |= {"Speed": speed, "Size": size, "Cadence": cadence, "Gait Pace": gait.pace}
        phases = {"L": (phase, first_phase), "R": (phase + 0.5, first_phase + 0.5)}
        with g.Frame("Feet, and hips low enough to reach them"):
            for side, sign in SIDES.items():
                own = dict(zip(("Phase", "First Phase"), phases[side], strict=True))
                feet[side] = CrowdFoot(**shared, **own, Side=sign).o
                hip = hips + g.RotateVector(from_parent(f"thigh.{side}", "hips"), chest)
                joints[side] = hip, feet[side].foot.translation.transform(to_body)
                span = hip - joints[side][1]
                upright = (LEG_REACH**2 - span.x**2 - span.y**2).max(0.1).sqrt()
                drop = (span.z - upright).max(drop)
            lowered = g.CombineXYZ(z=drop).o.vector

        with g.Frame("Bones"):
            trunk = matrix(hips - lowered, chest)
            neck = g.TransformPoint(from_parent("head", "hips"), trunk)
            bones = [trunk, matrix(neck, head)]
            for side, sign in SIDES.items():
                leg = CrowdLeg(Hip=joints[side][0] - lowered, Ankle=joints[side][1]).o
                swing: dict[str, InputFloat] = {
                    "Gait Pace": gait.pace,
                    "Phase": phases[side][0],
                    "Side": sign,
                }
                arm = CrowdArm(Trunk=trunk, Laden=laden if side == "L" else 0.0, **swing).o
                limbs = {"thigh": leg.thigh, "shin": leg.shin, "upper_arm": arm.upper_arm}
                limbs |= {"foot": to_body @ feet[side].foot, "toe": to_body @ feet[side].toe}
                bones += [(limbs | {"forearm": arm.forearm})[name] for name in LIMBS]
            heads = [(x, y, z) for x, y, z in (-BONES[name].head for name in CROWD_BONES)]
            posed = body @ g.IndexSwitch.matrix(bone, bones).o.output
            posed @= matrix(g.IndexSwitch.vector(bone, heads))
        posed >> tree.outputs.matrix("Transform")
        laps >> tree.outputs.integer("Laps")
