"""The station's cast: who goes where, how fast and in what."""

from typing import NamedTuple

from bpy.types import Collection, Material, Scene
from mathutils import Vector

from ...scene.people.gait import ease
from ...scene.people.gestures import check_watch
from ...scene.people.mannequin import add_mannequin, wear
from ...scene.people.pacing import frame_rate
from ...scene.people.pose import Pose, turn
from ...scene.people.skeleton import FORWARD
from ...scene.people.walking import walk_along
from ..materials import matte


class Commuter(NamedTuple):
    midway: tuple[float, float]  # where the figure is halfway through the shot
    heading: float  # in degrees: 0 is along -Y, towards the camera, and 90 is towards the track
    speed: float  # in metres a second
    phase: float
    height: float
    outfit: str


LEAD = Commuter((-0.4, 1.0), 20, 1.9, 0.17, 1.8, "tie watch watch_dial briefcase")
CROWD = [
    Commuter((-1.95, 4.5), 46, 2.9, 0.38, 1.8, "hat"),
    Commuter((-3.05, 3.4), -22, 1.85, 0.9, 1.8, "hat coat briefcase"),
    Commuter((-0.5, 8.9), 32, 1.9, 0.52, 1.75, "coat hat"),
    Commuter((-3.0, 11.5), 205, 2.0, 0.0, 1.75, "briefcase"),
    Commuter((-0.45, 16.0), -14, 3.2, 0.85, 1.77, ""),
    Commuter((-2.1, 19.0), -30, 1.75, 0.2, 1.8, "coat briefcase"),
]


def add_commuters(scene: Scene, collection: Collection, ink: Material, paper: Material) -> None:
    """The lead is white and the crowd black, so that each stands out from the wall behind it."""
    white = matte("White Plastic", 1, dark=0.4)
    black = matte("Black Plastic", 0.1)
    accents = {"watch_dial": paper, "briefcase": white}
    middle = (scene.frame_start + scene.frame_end + 1) // 2

    def glance(frame: int, pose: Pose) -> Pose:
        seconds = (frame - middle) / frame_rate(scene)
        return check_watch(pose, ease(seconds, -0.8, -0.35) - ease(seconds, 0.5, 0.95))

    for index, commuter in enumerate([LEAD, *CROWD]):
        is_lead = commuter is LEAD
        name, shell = ("Lead", white) if is_lead else (f"Commuter {index}", black)
        rig = add_mannequin(collection, name, height=commuter.height, shell=shell)
        for piece in commuter.outfit.split():
            wear(rig, piece, accents.get(piece, ink) if is_lead else ink)
        midway = Vector(commuter.midway).to_3d()
        velocity = turn(yaw=commuter.heading) @ FORWARD * commuter.speed
        start = midway - velocity * (middle - scene.frame_start) / frame_rate(scene)
        gesture = glance if is_lead else None
        walk_along(
            scene, rig, [start, midway], commuter.speed, phase=commuter.phase, gesture=gesture
        )
