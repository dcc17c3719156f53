"""Gestures laid over a walk or a run."""

from mathutils import Vector

from .gait import reach, turn
from .skeleton import Pose


def check_watch(pose: Pose, amount: float) -> None:
    """Raise the right wrist and look down at it. `amount` runs from 0, no change, to 1."""
    looking = Pose(pose.hips, dict(pose.turns))
    wrist = pose.joint("neck") + Vector((-0.04, -0.39, -0.17))
    reach(looking, "upper_arm.R", "forearm.R", wrist, pole=Vector((-1, 0, -0.9)))
    # Roll the back of the wrist towards the face.
    looking.turns["forearm.R"] = looking.turns["forearm.R"] @ turn(yaw=-15)
    looking.turns["hand.R"] = looking.turns["forearm.R"] @ turn(roll=-15)
    looking.turns["neck"] = turn(26)
    looking.turns["head"] = turn(34, 0, 4)
    for name, target in looking.turns.items():
        pose.turns[name] = pose.turns[name].slerp(target, amount)
