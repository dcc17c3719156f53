"""The station's cast: the lead sees the time and breaks into a run, and so does everyone else."""

from bpy.types import Collection, Material, Object, Scene

from ...scene.people.crowd import add_crowd, key_pace
from ...scene.people.gait import ease
from ...scene.people.pose import Pose
from ...scene.people.route import add_path
from ...scene.people.walking import walk_along
from ..lead import add_lead, reading_watch
from ..materials import WHITE, matte

LEAD_PATH = [(-0.45, 2.7, 0), (0.1, 0.0, 0), (0.1, -3, 0), (-1.4, -6, 0), (-1.4, -16, 0)]
LEAD_PACE = {1: 1.7, 28: 1.9, 46: 3.4, 120: 4.2}
# Both ends are out of sight, and it swerves round the first take's camera.
CROWD_PATH = [(-1.2, 24, 0), (-0.9, 15, 0), (-2, 7, 0), (-3.4, 2, 0), (-3.4, -5, 0), (-3.4, -20, 0)]
CROWD_PACE = {1: 1.3, 20: 1.7, 50: 3.2, 120: 4.2}


def add_late_lead(scene: Scene, collection: Collection, ink: Material, frames: range) -> Object:
    """White, to stand out from the tunnel."""
    white = matte("White Plastic", WHITE, 0.17)
    lead = add_lead(collection, white=white, ink=ink)
    walk_along(scene, lead, LEAD_PATH, LEAD_PACE, frames=frames, phase=0.25, gesture=_acting)
    return lead


def add_commuters(scene: Scene, collection: Collection, ink: Material) -> None:
    """Black, to stand out from the lit wall."""
    path = add_path(collection, CROWD_PATH, "Crowd Path")
    values = {"count": 60, "width": 2.25, "hats": 0.7, "briefcases": 0.6, "seed": 1}
    crowd = add_crowd(collection, path, **values)
    for slot in crowd.material_slots:
        slot.material = ink
    key_pace(scene, crowd, CROWD_PACE)


def _acting(frame: int, pose: Pose) -> Pose:
    urgency = ease(frame, 36, 56)
    pose = pose.bent("spine", 10 * urgency).bent("head", -14 * urgency)
    return reading_watch(pose, ease(frame, 4, 15) - ease(frame, 30, 39))
