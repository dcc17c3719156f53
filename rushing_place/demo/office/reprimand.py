"""With each jab of his finger the supervisor grows, and the lead shrinks."""

from math import pi

from bpy.types import Collection, Material, Object
from mathutils import Vector

from ...scene.people.gait import ease
from ...scene.people.gestures import cower, standing
from ...scene.people.keying import key_poses, key_values
from ...scene.people.mannequin import add_mannequin, wear
from ...scene.people.pose import FIST, Pose
from ...scene.people.skeleton import SIDES

LEAD_PLACE, LEAD_HEADING = (-1.15, 0, 0), pi / 2 - 0.3
SUPERVISOR_PLACE, SUPERVISOR_HEADING = (1.03, 0.4, 0), -pi / 2 + 0.12
JABS = (12, 32, 54)  # frames into the take


def add_supervisor(collection: Collection, ink: Material, frames: range) -> Object:
    boss = add_mannequin(collection, "Supervisor", shell=ink)
    for piece in ("jacket", "trousers"):
        wear(boss, piece, ink)
    boss.location, boss.rotation_euler.z = SUPERVISOR_PLACE, SUPERVISOR_HEADING
    poses = {1: _raised(0), frames[0]: _raised(0)}
    for number, jab in enumerate(frames[0] + each for each in JABS):
        anger = (number + 1) / len(JABS)
        poses |= {jab - 4: _raised(anger), jab: _pointing(anger * 1.08), jab + 5: _pointing(anger)}
    key_poses(boss, poses | {frames[-1]: _pointing(1.06)})
    for joint in (1, 2, 3):
        path = f'pose.bones["index_{joint}.R"].rotation_quaternion'
        key_values(boss, path, (1, frames[-1]), [(1, 0, 0, 0)] * 2)
    key_values(boss, "scale", frames, [[1.12 + 0.56 * _share(at, frames, -6)] * 3 for at in frames])
    return boss


def shrink(lead: Object, frames: range) -> None:
    ends = 1, frames[-1]
    key_values(lead, "location", ends, [LEAD_PLACE] * 2)
    key_values(lead, "rotation_euler", ends, [(0, 0, LEAD_HEADING)] * 2)
    upright = standing().looking_at((0.3, -2, 1.9))
    pleading = upright.shifted((0, 0.1, -0.06)).bent("spine", -8).looking_at((0.3, -2, 2.3))
    for side, sign in SIDES.items():
        place = (0.2 * sign, -0.2, 1.3 + 0.05 * sign)
        pleading = pleading.reaching(side, place, thumb=(-sign, 0, 0), fingers=(0, -0.2, 1))
        pleading = pleading.gripping(side, 0.1)
    poses, last = {1: upright}, upright
    for jab, pose in zip(JABS, (pleading, cower(standing()), crouching()), strict=True):
        poses |= {frames[0] + jab: last, frames[0] + jab + 6: pose}
        last = pose
    key_poses(lead, poses)
    key_values(lead, "scale", frames, [[1 - 0.27 * _share(at, frames, 0)] * 3 for at in frames])


def crouching() -> Pose:
    """With his arms over his head."""
    pose = cower(standing()).shifted((0, 0.1, -0.24)).bent("spine", 8)
    for side, sign in SIDES.items():
        place = pose.point("head", (0.075 * sign, 0.03, 1.8))
        pose = pose.reaching(side, place, elbow=(0.5 * sign, -1, -0.4)).gripping(side, 0.35)
    return pose


def _share(frame: int, frames: range, delay: int) -> float:
    """From 0 to 1, in a step for each jab."""
    return sum(ease(frame - frames[0] - delay, jab, jab + 7) for jab in JABS) / len(JABS)


def _looming(lean: float) -> Pose:
    pose = standing().shifted((0, 0.06 * lean, -0.03))
    pose = pose.stepping("R", (-0.13, -0.24, 0.085)).stepping("L", (0.15, 0.22, 0.085))
    pose = pose.bent("spine", 20 * lean).bent("chest", 18 * lean, yaw=14)
    hip = pose.point("hips", (0.17, 0.05, 1.03))
    pose = pose.reaching("L", hip, elbow=(0.6, 1, 0.2)).gripping("L", FIST)
    return pose.looking_at((0, -2, 1.45 - 0.9 * lean)).gripping("R", FIST)


def _raised(anger: float) -> Pose:
    pose = _looming(0.45 * anger - 0.1)
    place = pose.joint("upper_arm.R") + pose.turns["chest"] @ Vector((0, -0.32, 0.26))
    return pose.reaching(
        "R", place, thumb=(0, 1, 0.2), fingers=(0, -0.2, 1), elbow=(-0.2, -0.5, -1)
    )


def _pointing(anger: float) -> Pose:
    pose = _looming(anger)
    aim = Vector((0.05, -1, -0.1 - 0.75 * anger)).normalized()
    place = pose.joint("upper_arm.R") + aim * 0.58
    return pose.reaching("R", place, thumb=(0, 0, 1), fingers=aim, elbow=(-0.4, 0.3, -1))
