"""One mannequin on the move: looping cycles, and a walk along a path."""

from collections.abc import Callable, Mapping, Sequence
from math import atan2, tau

import numpy as np
from bpy.types import Action, Object, Scene
from mathutils import Euler, Matrix, Vector

from ...blender.keyframes import keyed_curves
from ...blender.names import RP_CYCLE, RP_ON_PATH
from ...errors import UserError, unknown
from .gait import HALF_TRACK, MAX_PACE, Gait, stride_length
from .gestures import standing
from .keying import (
    check_bones,
    drop_keys,
    key_poses,
    key_values,
    leave_cycle,
    set_pose,
    start_action,
)
from .mannequin import worn
from .pacing import Progress, frame_rate
from .pose import FIST, RELAXED, Pose, aimed, turn
from .route import Route
from .shapes import Point
from .skeleton import FORWARD, SIDES, applied_transform

CYCLES = {"walk": 1.4, "run": 3.6}  # in metres a second


def stride_pose(
    pace: float,
    phase: float,
    *,
    carrying: bool = False,
    footprints: Callable[[float], Matrix] | None = None,
) -> Pose:
    """The pose `phase` strides after the hips pass over the left foot.

    The left hand may be carrying a case. `footprints` gives the place on the ground that the
    hips are over at any phase, which is otherwise on a straight line at a steady pace.
    """

    def straight(at: float) -> Matrix:
        return Matrix.Translation((FORWARD * stride_length(pace) * (at - phase))[:])

    gait, places = Gait(pace), footprints or straight
    hips, (chest, head) = turn(*gait.pelvis(phase)), (turn(*each) for each in gait.trunk(phase))
    turns = {"hips": hips, "spine": hips.slerp(chest, 0.7), "chest": chest, "head": head}
    feet, toes, grips = {}, {}, {}
    for side, sign in SIDES.items():
        lag, laden = 0.5 * (side == "R"), carrying and side == "L"
        upper, lower = gait.arm(phase + lag, sign, laden)
        turns |= {f"upper_arm.{side}": turn(*upper), f"forearm.{side}": turn(*lower)}
        turns[f"hand.{side}"] = turn(lower[0] * (0.5 if laden else 1.08), lower[1])
        grips[side] = 0.9 * FIST if laden else RELAXED + 0.1 * gait.effort + 0.45 * gait.running
        step = gait.step(phase + lag)
        place = places(step.footprint - lag).lerp(places(step.footprint - lag + 1), step.carried)
        ankle = place @ (Vector(step.ankle) + Vector((sign * HALF_TRACK, 0, 0)))
        feet[side] = ankle, place.to_quaternion() @ turn(step.pitch)
        toes[f"toe.{side}"] = place.to_quaternion() @ turn(step.toe_pitch)
    pose = Pose(Vector(gait.hips(phase)), grips=grips).with_turns(turns)
    return pose.standing_on(feet).with_turns(toes)


def play_cycle(scene: Scene, rig: Object, name: str, *, in_place: bool = False) -> Action:
    """Give a figure a looping action, "walk" or "run", which carries it forwards for ever.

    It is at the rig's own place on the shot's first frame.
    """
    if name not in CYCLES:
        raise unknown("cycle", name, CYCLES)
    action = start_action(rig, name.title())
    if not in_place and action.pop(RP_ON_PATH, False):  # Or the two would add up.
        drop_keys(rig, ("location", "rotation_euler"))
    rate, carrying = frame_rate(scene), "briefcase" in worn(rig)
    pace = CYCLES[name]
    count = max(4, round(stride_length(pace) / pace * rate))
    travel = FORWARD * (0 if in_place else stride_length(pace))
    phases = {scene.frame_start + index: index / count for index in range(count + 1)}
    poses = {at: stride_pose(pace, phase, carrying=carrying) for at, phase in phases.items()}
    key_poses(rig, {at: pose.moved(travel * phases[at]) for at, pose in poses.items()})
    for curve in (each for each in keyed_curves(rig) if each.data_path.startswith("pose.bones")):
        loop = curve.modifiers.new("CYCLES")
        if curve.data_path.endswith("location"):
            loop.mode_before = loop.mode_after = "REPEAT_OFFSET"
    action[RP_CYCLE] = name
    return action


def stand_still(rig: Object) -> None:
    """Take a figure off its cycle or clip, whose action stays in the file."""
    start_action(rig, "Poses")
    set_pose(rig, standing())


def walk_along(
    scene: Scene,
    rig: Object,
    path: Object | Sequence[Point],
    pace: float | Mapping[int, float] = CYCLES["walk"],
    *,
    frames: range | None = None,
    phase: float = 0,
    gesture: Callable[[int, Pose], Pose] | None = None,
    action: str = "",
) -> None:
    """Key a figure's place and poses from the start of a curve, or of a line through points.

    `pace` is in metres a second: one number, or a number for each of some frames. Past the end
    of an open path the figure goes straight on. `gesture` may change each frame's pose.
    With a title for `action`, the keys go in a new one and leave the present one as it is.
    """
    check_bones(rig)
    if rig.parent:
        raise UserError(f"{rig.name!r} has a parent. Clear it for the figure to follow a path.")
    frames = frames or range(scene.frame_start, scene.frame_end + 1)
    applied, carrying = applied_transform(rig), "briefcase" in worn(rig)
    route, size = Route(path), rig.scale.z * abs(applied.to_scale().z)
    keys = sorted(pace.items()) if isinstance(pace, Mapping) else [(0, pace)]
    if not keys or not all(0 <= value <= MAX_PACE * size for _, value in keys):
        raise UserError(f"The pace must be from 0 to {MAX_PACE * size:g} metres a second.")
    # Where a foot lands depends on the pace a moment later.
    times = np.arange(frames[0], frames[-1] + 2 * frame_rate(scene) + 1)
    progress = Progress(times / frame_rate(scene), np.interp(times, *np.transpose(keys)) / size)
    poses, places, turns = {}, [], list[Euler]()
    for frame in range(frames[0], frames[-1] + 1):
        row = frame - frames[0]
        place, tangent = route.at(progress.distance[row] * size)
        heading = atan2(tangent.x, -tangent.y)
        body = Matrix.LocRotScale(place[:], turn(yaw=heading * 360 / tau), (size,) * 3).inverted()

        def footprints(at: float, body: Matrix = body) -> Matrix:
            place, tangent = route.at(float(progress.distance_at(at - phase)) * size)
            across = Vector((-tangent.y, tangent.x, 0))
            return body @ Matrix.LocRotScale(
                place[:], aimed(tangent.cross(across), across), (size,) * 3
            )

        now = float(progress.gait_pace[row]), phase + float(progress.strides[row])
        pose = stride_pose(*now, carrying=carrying, footprints=footprints)
        poses[frame] = gesture(frame, pose) if gesture else pose
        # What has been applied to the bones is left for the object to undo.
        turned = turn(yaw=heading * 360 / tau) @ applied.to_quaternion().inverted()
        places.append(place - turned @ (applied.translation * rig.scale))
        turns.append(turned.to_euler("XYZ", turns[-1] if turns else Euler()))
    if action:
        start_action(rig, action)[RP_ON_PATH] = True
    leave_cycle(rig)
    rig.rotation_mode = "XYZ"
    key_values(rig, "location", list(poses), places)
    key_values(rig, "rotation_euler", list(poses), turns)
    key_poses(rig, poses)
