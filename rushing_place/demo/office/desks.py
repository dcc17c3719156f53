"""One clerk at one desk, repeated down the hall, so that all of them type in step."""

from math import copysign, pi

import bpy
from bpy.types import Collection, Material, Object
from mathutils import Matrix

from ...scene.people.gestures import sitting
from ...scene.people.keying import key_poses
from ...scene.people.mannequin import add_mannequin
from ...scene.people.pose import Pose
from ...scene.people.shapes import Shapes, oval
from ...scene.people.skeleton import SIDES
from ..materials import WHITE, Glow, matte

COLUMNS, ROWS = (2.3, 4.7, 7.1), (-14.8, -12.4, -10, -7.6, -5.2, -2.8, -0.4, 2)
_TOP = 0.76


def add_desks(collection: Collection, ink: Material, paper: Material, frames: range) -> None:
    """They face the aisle, and leave the floor in front of the clock clear."""
    model = bpy.data.collections.new("Clerk at a Desk")
    _add_furniture(model, ink, paper)
    grey = matte("Clerk", WHITE, Glow((0, -16, 9), 90, (0.2, 1)))
    clerk = add_mannequin(model, "Clerk", shell=grey)
    beats = range(frames[0], frames[-1] + 4, 4)
    key_poses(clerk, {frame: _typing(beat % 2) for beat, frame in enumerate(beats)})
    for part in model.objects:
        part.visible_diffuse = False
    for y in ROWS:
        for x in (side * column for column in COLUMNS for side in (-1, 1)):
            if abs(x) > COLUMNS[0] or y < -7:
                desk = bpy.data.objects.new("Desk", None)
                desk.instance_type, desk.instance_collection = "COLLECTION", model
                desk.location, desk.rotation_euler.z = (x, y, 0), copysign(pi / 2, -x)
                collection.objects.link(desk)


def _typing(beat: int) -> Pose:
    pose = sitting().bent("spine", 8).bent("chest", 8).bent("head", 10 + 5 * beat)
    for side, sign in SIDES.items():
        lift = 0.13 * ((sign > 0) == beat)
        keys = (0.11 * sign, -0.1, _TOP + 0.09 + lift)
        pose = pose.reaching(side, keys, thumb=(-sign, 0, 0), elbow=(sign, 0.2, -0.5))
    return pose


def _add_furniture(model: Collection, ink: Material, paper: Material) -> Object:
    shapes = Shapes()
    shapes.box(ink, (-0.8, 0.8), (-0.75, 0.05), (_TOP - 0.07, _TOP))
    shapes.box(paper, (-0.77, 0.77), (-0.72, 0.02), (_TOP, _TOP + 0.002))
    for x in (-0.76, 0.36):
        shapes.box(ink, (x, x + 0.4), (-0.7, 0), (0.06, _TOP - 0.07))
    # The typewriter, and its sheet.
    profile = ((-0.06, 0), (-0.06, 0.04), (-0.24, 0.09), (-0.27, 0.17), (-0.42, 0.17), (-0.42, 0))
    shapes.loft(ink, [[(x, y, _TOP + z) for y, z in profile] for x in (-0.19, 0.19)])
    shapes.rod(ink, (-0.27, -0.36, _TOP + 0.19), (0.27, -0.36, _TOP + 0.19), 0.03)
    sheet = ((-0.11, -0.38, 0.2), (0.11, -0.38, 0.2), (0.11, -0.46, 0.44), (-0.11, -0.46, 0.44))
    shapes.polygon(paper, [(x, y, _TOP + z) for x, y, z in sheet])
    # The chair.
    shapes.box(ink, (-0.22, 0.22), (0.2, 0.64), (0.4, 0.45))
    shapes.box(ink, (-0.2, 0.2), (0.62, 0.66), (0.62, 0.86))
    shapes.rod(ink, (0, 0.64, 0.4), (0, 0.64, 0.7), 0.025)
    shapes.loft(
        ink, [oval((0, 0.42, z), r, r, 10) for z, r in ((0, 0.28), (0.08, 0.03), (0.4, 0.03))]
    )
    # The lamp.
    shapes.rod(ink, (0.6, -0.6, _TOP), (0.6, -0.6, _TOP + 0.42), 0.014)
    shade = ((0.36, 0.16), (0.46, 0.1), (0.5, 0.02))
    shapes.loft(paper, [oval((0.6, -0.6, _TOP + z), r, r, 14) for z, r in shade])
    for level in range(5):
        shapes.placement = Matrix.Translation((-0.54, -0.36, _TOP)) @ Matrix.Rotation(
            0.2 * (level * 7 % 3 - 1), 4, "Z"
        )
        shapes.box(paper, (-0.12, 0.12), (-0.16, 0.16), (0.06 * level + 0.012, 0.06 * level + 0.06))
    return shapes.to_object("Desk and Chair", model)
