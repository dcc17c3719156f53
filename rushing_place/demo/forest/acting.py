"""He slows, stops and opens his arms, until he remembers the time."""

from bpy.types import Object, Scene

from ...scene.people.gait import ease
from ...scene.people.pose import Pose
from ...scene.people.skeleton import SIDES
from ...scene.people.walking import walk_along
from ..lead import reading_watch

PATH = [(-2.6, 1, 0), (-0.9, 0.9, 0), (-0.1, 0.6, 0), (0, 0.1, 0), (0.05, -1, 0)]


def wander(scene: Scene, lead: Object, summer: range, watch: range) -> None:
    def gesture(frame: int, pose: Pose) -> Pose:
        noticing = ease(frame, 16, 32) - ease(frame, summer[0] - 4, summer[0] + 8)
        pose = pose.blend(pose.bent("chest", 6).looking_at((-0.5, -0.6, 0)), noticing)
        opening = ease(frame, summer[0] + 4, summer[0] + 26)
        pose = pose.blend(_embracing(pose), opening - ease(frame, watch[0] + 12, watch[0] + 26))
        return reading_watch(pose, ease(frame, watch[0] + 15, watch[0] + 27), 0.42)

    pace = {1: 1.7, 30: 1.55, summer[0] + 8: 0}
    walk_along(scene, lead, PATH, pace, frames=range(1, watch.stop), gesture=gesture)


def _embracing(pose: Pose) -> Pose:
    pose = pose.shifted((0.05, -0.03, 0)).bent("hips", roll=-3).bent("spine", -5, 2)
    pose = pose.bent("chest", -8, -4).bent("neck", -8).bent("head", -14, -5, 24)
    for side, sign in SIDES.items():
        pose = pose.bent(f"shoulder.{side}", roll=-12 * sign).gripping(side, 0.08)
        place = (0.03 + 0.72 * sign, -0.04, 1.8 + 0.08 * sign)
        pose = pose.reaching(side, place, thumb=(-sign, 0.5, 0.7), elbow=(sign, 0.3, -1))
    return pose
