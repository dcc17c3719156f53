"""The station's cast: who goes where, how fast and in what."""

from math import radians
from typing import NamedTuple

from bpy.types import Collection, Material
from mathutils import Vector

from .gait import FORWARD, RUN, WALK, Gait, ease, stride_pose, turn
from .gestures import check_watch
from .keyframes import key_poses, key_values
from .mannequin import add_mannequin
from .materials import matte


class Commuter(NamedTuple):
    midway: tuple[float, float]  # where the figure is halfway through the shot
    heading: float  # in degrees: 0 is along -Y, towards the camera, and 90 is towards the track
    speed: float  # in metres a second
    gait: Gait
    phase: float
    size: float
    outfit: str


LEAD = Commuter((-0.4, 1.0), 20, 1.9, WALK, 0.53, 1.0, "tie watch watch_dial briefcase")
CROWD = [
    Commuter((-1.95, 4.5), 46, 2.9, RUN, 0.38, 1.0, "hat"),
    Commuter((-3.05, 3.4), -22, 1.85, WALK, 0.02, 1.0, "hat coat briefcase"),
    Commuter((-0.5, 8.9), 32, 1.9, WALK, 0.52, 0.97, "coat hat"),
    Commuter((-3.0, 11.5), 205, 2.0, WALK, 0.0, 0.97, "briefcase"),
    Commuter((-0.45, 16.0), -14, 3.2, RUN, 0.85, 0.98, ""),
    Commuter((-2.1, 19.0), -30, 1.75, WALK, 0.2, 1.0, "coat briefcase"),
]


def add_commuters(
    collection: Collection, ink: Material, paper: Material, frames: range, fps: int
) -> None:
    """The lead is white and the crowd black, so that each stands out from the wall behind it."""
    white = matte("White Plastic", 1, dark=0.4)
    grey = matte("Grey Plastic", 0.5)
    black = matte("Black Plastic", 0.1)
    accents = {"watch_dial": paper, "briefcase": white}
    times = [(frame - frames[len(frames) // 2]) / fps for frame in frames]
    for index, commuter in enumerate([LEAD, *CROWD]):
        is_lead = commuter is LEAD
        pieces = commuter.outfit.split()
        rig = add_mannequin(
            "Lead" if is_lead else f"Commuter {index}",
            collection,
            shell=white if is_lead else black,
            joints=grey if is_lead else ink,
            outfit=[(piece, accents.get(piece, ink) if is_lead else ink) for piece in pieces],
        )
        rig.scale = (commuter.size,) * 3
        rig.rotation_euler.z = radians(commuter.heading)
        midway = Vector(commuter.midway).to_3d()
        velocity = turn(yaw=commuter.heading) @ FORWARD * commuter.speed
        key_values(rig, "location", frames, [midway + velocity * t for t in times])

        cadence = commuter.speed / (commuter.gait.stride * commuter.size)
        poses = [
            stride_pose(commuter.gait, commuter.phase + cadence * t, carrying="briefcase" in pieces)
            for t in times
        ]
        if "watch" in pieces:
            for pose, t in zip(poses, times, strict=True):
                check_watch(pose, ease(t, -0.8, -0.35) - ease(t, 0.5, 0.95))
        key_poses(rig, frames, poses)
