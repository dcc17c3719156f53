"""Playing a BVH clip on the mannequin, whatever its skeleton's names, axes, size and rest pose."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix, Quaternion, Vector
from numpy.typing import NDArray

from ...errors import UserError
from .anatomy import find_joints
from .bvh import Clip, read_bvh
from .keying import check_bones, key_poses, start_action
from .pacing import frame_rate
from .pose import Pose, aimed
from .skeleton import ACROSS, BODY, BONES, SIDES, UP

MOST_FRAMES = 20_000
_NEXT = {"thigh": "shin", "shin": "foot", "upper_arm": "forearm", "forearm": "hand"}

Tracks = dict[str, NDArray[np.floating]]
"""For each of the mannequin's bones, a position or a rotation matrix on each row of a clip."""

_Place = TypeVar("_Place", Vector, NDArray[np.floating])


def import_bvh(scene: Scene, rig: Object, path: Path | str, start: int | None = None) -> range:
    """Give a figure the clip as a new action, from where it stands. Returns the frames."""
    check_bones(rig)
    poses = clip_poses(read_bvh(Path(path)), frame_rate(scene))
    start = scene.frame_start if start is None else start
    start_action(rig, Path(path).stem)
    key_poses(rig, dict(enumerate(poses, start)))
    return range(start, start + len(poses))


def clip_poses(clip: Clip, rate: float) -> list[Pose]:
    """A pose for each frame at this rate. They start at the origin, facing -Y."""
    if len(clip.motion) * clip.interval * rate > MOST_FRAMES:
        raise UserError(f"The clip is longer than {MOST_FRAMES} frames. Cut it into parts.")
    joints = find_joints(*zip(*((each.name, each.parent) for each in clip.joints), strict=True))

    def posed(motion: NDArray[np.floating], is_rest: bool = False) -> list[Tracks]:
        both = clip.posed(motion, is_rest=is_rest)
        return [{name: each[joint] for name, joint in joints.items()} for each in both]

    # Some skeletons' rest poses are not standing figures. Those use their first frame instead.
    reference = posed(clip.motion[:1] * 0, is_rest=True)
    if not _is_standing(reference[0]):
        reference = posed(clip.motion[:1])
    rest_places = {name: Vector(each[0]) for name, each in reference[0].items()}
    corrections = _corrections(rest_places, {name: _turn(t[0]) for name, t in reference[1].items()})

    motion = clip.motion[1:] if _starts_with_a_jump(posed(clip.motion[:3])[0]) else clip.motion
    rows = np.arange(0, len(motion) - 1 + 1e-3, 1 / (clip.interval * rate))
    before = rows.astype(int)
    shares = rows - before
    places, turns = posed(motion[before])
    next_places, next_turns = posed(motion[np.minimum(before + 1, len(motion) - 1)])
    places = {name: at + (next_places[name] - at) * shares[:, None] for name, at in places.items()}
    world, places = _in_our_world(
        places, _middle(reference[0], "thigh") - _middle(reference[0], "foot")
    )

    poses = []
    hips = _middle(places, "thigh")
    for row, share in enumerate(shares):
        whole = {
            name: world @ _turn(turns[name][row]).slerp(_turn(next_turns[name][row]), share) @ fix
            for name, fix in corrections.items()
        }
        poses.append(_planted(Pose(Vector(hips[row])).with_turns(whole), places, row))
    return poses


def _turn(matrix: NDArray[np.floating]) -> Quaternion:
    return Matrix(matrix.tolist()).to_quaternion()


def _middle(places: Mapping[str, _Place], part: str) -> _Place:
    return (places[f"{part}.L"] + places[f"{part}.R"]) / 2


def _leg_length(places: Tracks) -> float:
    joints = np.array([places[f"{part}.L"][0] for part in ("thigh", "shin", "foot")])
    if not (length := float(np.linalg.norm(np.diff(joints, axis=0), axis=1).sum())) > 0:
        raise UserError("The skeleton's legs have no length.")
    return length


def _is_standing(places: Tracks) -> bool:
    hips = _middle(places, "thigh")[0]
    up = Vector(places["head"][0] - hips).normalized()
    heights = [(hips - places[f"foot.{side}"][0]) @ np.array(up) for side in SIDES]
    across = Vector(places["hand.L"][0] - places["hand.R"][0])
    is_apart = across.length > 0.2 * _leg_length(places)
    return bool(min(heights) > 0.8 * _leg_length(places) and is_apart)


def _starts_with_a_jump(places: Tracks) -> bool:
    """Many libraries put a T-pose before the motion."""
    moves = np.linalg.norm(np.diff(list(places.values()), axis=1), axis=2).max(axis=0)
    return len(moves) == 2 and bool(moves[0] > 5 * moves[1] + 0.2 * _leg_length(places))


def _nearest_axis(direction: NDArray[np.floating] | Vector) -> Vector:
    axis = int(np.abs(direction).argmax())
    return Vector(np.eye(3)[axis] * np.sign(direction[axis]))


def _corrections(places: dict[str, Vector], turns: dict[str, Quaternion]) -> dict[str, Quaternion]:
    """For each bone, what to multiply its joint's rotation by to get the mannequin's."""
    up = (places["head"] - _middle(places, "foot")).normalized()
    if up.dot(_nearest_axis(up)) > 0.95:
        up = _nearest_axis(up)
    body = aimed(up, places["thigh.L"] - places["thigh.R"])
    matched: dict[str, Quaternion] = {}
    for name in (name for name in BODY if name in places):
        part, _, side = name.partition(".")
        parent = matched.get(str(BONES[name].parent), body)
        if part in _NEXT:
            along = places[name] - places[f"{_NEXT[part]}.{side}"]
            matched[name] = (parent @ UP).rotation_difference(along) @ parent
        elif part == "foot":  # Flat, but splayed with the leg.
            matched[name] = aimed(
                _splay(body, places[f"thigh.{side}"] - places[name]), parent @ ACROSS
            )
        else:
            matched[name] = parent
    return {name: turns[name].inverted() @ each for name, each in matched.items()}


def _splay(body: Quaternion, leg: Vector) -> Vector:
    return leg - leg.project(body @ Vector((0, 1, 0)))


def _in_our_world(places: Tracks, rest_up: NDArray[np.floating]) -> tuple[Quaternion, Tracks]:
    """Upright, facing -Y from the origin, at the mannequin's size, with the feet on the floor."""
    rising = (places["head"] - _middle(places, "foot")) / _leg_length(places)
    up = _nearest_axis(rest_up[0])
    # The motion's up axis can differ from the rest pose's.
    if (rising @ np.array(up)).max() < 0.5 and max(_nearest_axis(rising.mean(axis=0))[1:]) == 1:
        up = _nearest_axis(rising.mean(axis=0))
    world = aimed(up, Vector(places["thigh.L"][0] - places["thigh.R"][0])).inverted()
    scale = (BONES["thigh.L"].length + BONES["shin.L"].length) / _leg_length(places)
    places = {name: at @ np.array(world.to_matrix()).T * scale for name, at in places.items()}
    lowest = np.minimum(places["foot.L"][:, 2], places["foot.R"][:, 2])
    origin = [*_middle(places, "thigh")[0, :2], np.percentile(lowest, 5) - BONES["foot.L"].head.z]
    return world, {name: at - origin for name, at in places.items()}


def _planted(pose: Pose, places: Tracks, row: int) -> Pose:
    """Put the ankles where the clip has them. On other legs, its angles would make feet slide."""
    feet = {
        side: (Vector(places[f"foot.{side}"][row]), pose.turns[f"foot.{side}"]) for side in SIDES
    }
    hinges = {side: pose.turns[f"thigh.{side}"] @ ACROSS for side in SIDES}
    return pose.standing_on(feet, hinges)
