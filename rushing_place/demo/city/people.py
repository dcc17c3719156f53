"""The crowds, and the lead, who stands among them and then runs with them."""

from collections.abc import Sequence

from bpy.types import Collection, Material, Object, Scene

from ...scene.people.crowd import add_crowd, key_pace
from ...scene.people.gait import ease
from ...scene.people.gestures import check_watch, standing
from ...scene.people.keying import key_poses, key_values
from ...scene.people.materials import plain_material
from ...scene.people.pose import Pose
from ...scene.people.route import add_path
from ...scene.people.shapes import Point
from ...scene.people.walking import walk_along
from ..lead import reading_watch

RUN_START, AVENUE_START, RUN_PACE = -4.0, 10.2, 3.9


def add_stream(
    scene: Scene,
    collection: Collection,
    points: Sequence[Point],
    paces: dict[int, float],
    shell: Material,
    **values: object,
) -> Object:
    """A crowd, named after its collection, along a line or round a loop."""
    path = add_path(collection, points, f"{collection.name} Path")
    path.data.splines[0].use_cyclic_u = len(points) > 2
    crowd = add_crowd(collection, path, hats=0.75, coats=0.55, briefcases=0.6, **values)
    crowd.name = collection.name
    for slot in crowd.material_slots:
        if slot.material == plain_material("Plastic"):
            slot.material = shell
    key_pace(scene, crowd, paces)
    return crowd


def wake(lead: Object, frames: range) -> None:
    """He looks up from his watch, and the forest has gone."""
    ends = frames[0], frames[-1]
    key_values(lead, "location", ends, [(0, -0.55, 0)] * 2)
    key_values(lead, "rotation_euler", ends, [(0, 0, 0.1)] * 2)
    still = standing().gripping("L", 0.9)
    lost = still.bent("chest", -8).bent("head", -28)
    poses = {
        0: reading_watch(still),
        4: reading_watch(still),
        16: still.bent("chest", yaw=18).looking_at((4, -2, 1.7)),
        22: still.bent("chest", yaw=22).looking_at((4, -1.5, 1.7)),
        32: still.bent("chest", yaw=-22).looking_at((-4, -1.5, 1.7)),
        38: still.bent("chest", yaw=-24).looking_at((-4, -1.2, 1.7)),
        52: lost.bent("upper_arm.L", 0, -22).bent("upper_arm.R", 0, 34).gripping("R", 0),
    }
    key_poses(lead, {frames[0] + at: pose for at, pose in poses.items()})


def run(scene: Scene, lead: Object, across: range, away: range) -> None:
    """Across the square, with a last look at his watch, and then away up the avenue."""

    def glance(frame: int, pose: Pose) -> Pose:
        return check_watch(pose, 1 - ease(frame - across[0], 8, 18))

    path = [(RUN_START, 0, 0), (20, 0, 0)]
    walk_along(scene, lead, path, RUN_PACE, frames=across, gesture=glance)
    walk_along(scene, lead, [(0, AVENUE_START, 0), (0, 60, 0)], RUN_PACE, frames=away)
