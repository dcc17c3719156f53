"""He is pulled up by the wrist, and spun before the clock among ribbons and paper."""

from math import tau

import numpy as np
from bpy.types import Collection, Material, Object, Scene
from mathutils import Euler, Vector

from ...scene.cloth.paper import add_paper
from ...scene.cloth.ribbons import add_ribbons
from ...scene.people.gait import ease
from ...scene.people.gestures import hanging, standing
from ...scene.people.keying import key_input, key_poses, key_values
from ...scene.people.pose import Pose
from ...scene.people.skeleton import SIDES
from .reprimand import LEAD_PLACE, crouching

TOP = Vector((0, 0, 2.4))  # where his feet would be, at the height of his flight
_WAIST, _FIRST_HEADING = Vector((0, 0, 1.1)), 2.5
_SETTLING = 28  # frames for which he keeps still first, while the cloth settles


def place_at(frame: int, pull: range) -> Vector:
    return Vector(LEAD_PLACE).lerp(TOP, ease(frame, pull[0] + 11, pull[-1] + 10))


def fly(lead: Object, pull: range, spin: range) -> None:
    frames = range(pull[0] - _SETTLING, spin.stop + 1)
    key_values(lead, "scale", (frames[0], frames[-1]), [(1, 1, 1)] * 2)
    # He spins faster and faster, about an axis that tips towards us, and ends facing us.
    spun = np.cumsum([ease(at, pull[0] + 10, pull[-1] + 20) for at in frames])
    headings = np.interp(spun / spun[-7], (0, 2), (_FIRST_HEADING, -2 * tau - _FIRST_HEADING))
    places, angles = [], []
    for frame, heading in zip(frames, headings, strict=True):
        tip = ease(frame, pull[0] + 24, spin[0] + 20)
        angles.append(Euler((0.42 * tip, 0.2 * tip, heading), "ZYX"))
        places.append(place_at(frame, pull) + _WAIST - angles[-1].to_matrix() @ _WAIST)
    lead.rotation_mode = "ZYX"
    key_values(lead, "location", frames, places)
    key_values(lead, "rotation_euler", frames, angles)
    poses = {
        frames[0]: crouching(),
        pull[0] + 4: crouching(),
        pull[0] + 11: _seized(),
        pull[0] + 20: _dangling(0),
        pull[0] + 32: _dangling(1),
        pull[-1]: _dangling(0.1),
        spin[0] + 12: hanging(),
        spin[0] + 28: _stretched(-1),
        spin[0] + 42: hanging().bent("hips", -18),
        spin[0] + 58: _stretched(1),
        frames[-1]: _stretched(1.25),
    }
    key_poses(lead, poses)


def add_cloth(
    scene: Scene, collection: Collection, lead: Object, ribbon: Material, paper: Material
) -> Object:
    """Baked for the scene's frames. Returns the ribbons."""
    start = scene.frame_start
    ribbons = add_ribbons(scene, lead, 5, width=0.04, reach=0.85, collection=collection)
    ribbons.material_slots[0].material = ribbon
    key_input(ribbons.modifiers["Winding"], "wrap", {start + 2: 0, start + 40: 1})
    whirl = {"eye": 1.4, "radius": 3.1, "height": 6.2, "speed": -3.2, "duration": 26}
    sheets = add_paper(
        scene, collection, 56, location=(-0.1, 0, 0), from_a_pile=True, lift_off=start, **whirl
    )
    sheets.material_slots[0].material = paper
    return ribbons


def _seized() -> Pose:
    """The wrist goes first, and the rest of him is still on the floor."""
    pose = standing().shifted((0.04, 0.04, -0.1)).bent("spine", 4, 10).bent("chest", 0, 12)
    pose = pose.bent("shoulder.R", roll=22).reaching("R", (-0.2, -0.05, 2.2))
    return pose.bent("upper_arm.L", 10, -24).bent("head", 22, 10).gripping("R", 0.05)


def _dangling(kick: float) -> Pose:
    pose = Pose().bent("hips", 0, 6).bent("chest", -8, 12).bent("shoulder.R", roll=26)
    pose = pose.reaching("R", (-0.08, 0, 2.4)).gripping("R", 0.05).looking_at((-0.5, -0.8, 2.6))
    pose = pose.bent("upper_arm.L", -10, -40 - 30 * kick).bent("forearm.L", -30).gripping("L", 0)
    for side, lift in (("L", kick), ("R", 0.6 * (1 - kick))):
        pose = pose.bent(f"thigh.{side}", 8 - 62 * lift, -7 * SIDES[side])
        pose = pose.bent(f"shin.{side}", 12 + 80 * lift).bent(f"foot.{side}", 48)
    return pose


def _stretched(lean: float) -> Pose:
    """Between a dance and a struggle: each limb is drawn its own way."""
    pose = Pose().bent("spine", -8).bent("chest", -12, 6 * lean).bent("head", -20, 10 * lean)
    for side, sign in SIDES.items():
        bias = sign * lean
        pose = pose.bent(f"shoulder.{side}", roll=-14 * sign)
        pose = pose.bent(f"upper_arm.{side}", 8, -sign * (92 - 32 * bias)).gripping(side, 0)
        pose = pose.bent(f"forearm.{side}", 0, -sign * 14).bent(f"hand.{side}", 0, sign * 18)
        pose = pose.bent(f"shin.{side}", 34 + 26 * bias).bent(f"foot.{side}", 50)
        pose = pose.bent(f"thigh.{side}", -8 - 12 * bias, -sign * (20 + 10 * bias))
    return pose.bent("hips", 0, 14 * lean)
