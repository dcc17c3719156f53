"""Who rides in the carriage. They all lean together as the car sways."""

from itertools import pairwise
from math import atan2, pi, radians, sin, tau
from typing import NamedTuple

from bpy.types import Collection, Object
from mathutils import Matrix, Vector

from ...scene.people.gait import ease
from ...scene.people.gestures import hold_strap, sitting, standing
from ...scene.people.keying import key_poses, key_values, set_pose
from ...scene.people.mannequin import add_mannequin, own_point, wear
from ...scene.people.pose import Pose
from ...scene.people.shapes import Shapes, steps
from ...scene.people.skeleton import SIDES
from ..lead import TIE_RED, add_lead
from ..materials import glowing
from ..props import add_lettering
from .car import HALF_WIDTH, RAIL_ACROSS, RAIL_HEIGHT
from .palette import Palette

_STRAP = 0.37


class Rider(NamedTuple):
    x: float
    y: float
    heading: float  # in degrees: 0 is along -Y, and 90 is towards the lead's window
    height: float = 1.8
    hand: str = ""  # that holds a strap
    has_hat: bool = True
    is_seated: bool = False


RIDERS = [
    Rider(0.06, 0.08, 25, 1.84),
    Rider(0.78, 0.5, -15, 1.9, "R"),
    Rider(0.22, 0.72, 10, 1.78, has_hat=False),
    Rider(-0.62, -0.2, 40, 1.74, "R"),
    Rider(-0.45, 0.65, 20, 1.8, "L"),
    Rider(0.45, 1.45, 5, 1.82, "L"),
    Rider(-0.25, 1.55, -10, 1.76),
    Rider(0.4, 2.7, 180, 1.8, "R"),
    Rider(-0.35, 3.1, 0, 1.84, "R", has_hat=False),
    Rider(0.3, 4.2, 0, 1.8),
    Rider(0.66, -1.2, -70, is_seated=True),
    Rider(0.68, 1.95, -90, is_seated=True),
]
# These stand where the first take's camera is.
LATECOMERS = [
    Rider(-0.2, -1.2, 170, 1.76, "L"),
    Rider(0.25, -2.1, 0, 1.8, "L"),
    Rider(-0.3, -3.0, 20, 1.72),
]


def sway(frame: float) -> float:
    """The car's lean, from about -1 to 1."""
    return 0.85 * sin(tau * frame / 44) + 0.15 * sin(tau * frame / 13)


def add_passengers(
    collection: Collection, palette: Palette, riders: list[Rider], frames: range
) -> None:
    for index, rider in enumerate(riders, start=1):
        rig = add_mannequin(
            collection, f"{collection.name} {index}", height=rider.height, shell=palette.grey
        )
        for piece in ["coat", "trousers"] + ["hat"] * rider.has_hat:
            wear(rig, piece, palette.cloth)
        wear(rig, "tie", palette.steel)
        rig.location, rig.rotation_euler.z = (rider.x, rider.y, 0), radians(rider.heading)
        rig.rotation_mode = "ZYX"  # so that it leans about the car's axes
        leans = [radians(2.4) * sway(frame - index % 3) for frame in frames]
        if rider.is_seated:
            _read(collection, palette, rig)
            leans = [lean / 2 for lean in leans]
        else:
            _stand(collection, palette, rig, rider, dict(zip(frames, leans, strict=True)))
        angles = [(0, lean, radians(rider.heading)) for lean in leans]
        key_values(rig, "rotation_euler", frames, angles)


def add_swaying_lead(collection: Collection, palette: Palette, crush: range, window: range) -> None:
    """Between the takes the lead lets go of the strap and turns to the glass."""
    lead = add_lead(collection, white=palette.white, ink=palette.ink, tie=glowing("Tie", TIE_RED))
    lead.location, lead.rotation_euler.z = (0.62, -0.15, 0), radians(-10)
    anchor, poses, grips = Vector((RAIL_ACROSS, -0.38, RAIL_HEIGHT)), {}, {}
    for frame in crush:
        lean = sway(frame - 3)
        grips[frame] = anchor + Vector((0.07 * lean - 0.14, 0, -0.29)).normalized() * _STRAP
        pose = standing().shifted((0.06 * lean, 0, -0.02)).bent("spine", 0, 3 * lean)
        pose = hold_strap(pose.bent("head", 14, 9 * sway(frame - 8)), own_point(lead, grips[frame]))
        peek = ease(frame, 20, 28) - ease(frame, 46, 58)
        poses[frame] = pose.blend(pose.looking_at(pose.joint("hand.R")), peek)
    grips |= {frame: anchor + Vector((0.07 * sway(frame), 0, -_STRAP)) for frame in window}
    _add_strap(collection, palette, anchor, grips)

    places = [lead.location.copy(), Vector((HALF_WIDTH - 0.36, -0.05, 0))]
    key_values(lead, "location", (crush[-1], window[0]), places)
    turns = [lead.rotation_euler[:], (0, 0, pi / 2)]
    key_values(lead, "rotation_euler", (crush[-1], window[0]), turns)
    key_poses(lead, poses | {frame: _at_the_glass(frame, window) for frame in window})


def _at_the_glass(frame: int, window: range) -> Pose:
    """The head follows a light out of sight, then sinks, and the hand slides down."""
    time = frame - window.start
    sinking = ease(time, 24, 48)
    pose = standing().shifted((0.03 * sway(frame), 0, -0.01)).bent("chest", 3 + 8 * sinking)
    pose = pose.bent(
        "head", 24 * sinking - 6, 6 * sinking, (ease(time, 2, 18) * 70 - 35) * (1 - sinking)
    )
    palm = (-0.3, -0.39, 1.66 - 0.17 * sinking)
    pose = pose.reaching("R", palm, thumb=(1, 0, 0), fingers=(-0.1, 0, 1), elbow=(-0.5, 0, -1))
    return pose.gripping("R", 0)


def _stand(
    collection: Collection, palette: Palette, rig: Object, rider: Rider, leans: dict[int, float]
) -> None:
    pose = standing().bent("head", 10)
    if rider.hand:
        side = SIDES[rider.hand]
        ahead = (rig.matrix_basis @ Vector((0.22 * side, -0.2, 0))).y
        anchor = Vector((RAIL_ACROSS if rider.x > 0 else -RAIL_ACROSS, ahead, RAIL_HEIGHT))
        grip = anchor - Vector((0, 0, _STRAP))
        pose = hold_strap(pose, own_point(rig, grip), side=rider.hand)
        grips = {frame: grip + Vector((grip.z * lean, 0, 0)) for frame, lean in leans.items()}
        _add_strap(collection, palette, anchor, grips)
    set_pose(rig, pose)


def _read(collection: Collection, palette: Palette, rig: Object) -> None:
    pose, shapes = sitting().bent("head", 12), Shapes()
    for side, sign in SIDES.items():
        pose = pose.reaching(side, (0.27 * sign, 0.04, 1.0), thumb=(0, 0, 1)).gripping(side, 0.7)
        edge = [(0, -0.06, 0.88), (0.27 * sign, 0.02, 0.9), (0.27 * sign, 0.02, 1.3)]
        shapes.polygon(palette.paper, [*edge, (0, -0.06, 1.28)])
        for z in steps(0.93, 1.11, 6):
            start, end = (0.03 * sign, -0.054, z), (0.23 * sign, 0.005, z + 0.015)
            shapes.rod(palette.ink, start, end, 0.005, sides=4)
    set_pose(rig, pose)
    shapes.to_object("Newspaper", collection).parent = rig
    for word, sign in (("RUSH", -1), ("HOUR", 1)):
        headline = add_lettering(collection, palette.ink, word, (0.135 * sign, -0.024, 1.2), 0.085)
        headline.parent, headline.rotation_euler.z = rig, atan2(0.08 * sign, 0.27)
        headline.scale.y = 1.7


def _add_strap(
    collection: Collection, palette: Palette, anchor: Vector, grips: dict[int, Vector]
) -> None:
    """It hangs from the rail, and points at the hand that holds its ring."""
    shapes = Shapes()
    shapes.box(palette.ink, (-0.014, 0.014), (-0.004, 0.004), (0.115 - _STRAP, 0))
    ring = [Matrix.Rotation(a, 3, "Y") @ Vector((0, 0, 0.065)) for a in steps(0, tau, 16)]
    points = [point + Vector((0, 0, 0.05 - _STRAP)) for point in ring]
    for start, end in pairwise(points):
        shapes.rod(palette.steel, start, end, 0.009)
    strap = shapes.to_object("Strap", collection)
    strap.location, up = anchor, Vector((0, 0, 1))
    angles = [up.rotation_difference(anchor - grip).to_euler() for grip in grips.values()]
    key_values(strap, "rotation_euler", list(grips), angles)
