"""The station: the camera backs along a platform ahead of a commuter who is running late."""

from math import radians

import bpy
from bpy.types import Scene
from mathutils import Matrix

from ...effects.presets import load_look
from ...scene.look import apply_look
from ...scene.people.keying import key_values
from ..materials import SHADOW, glowing
from ..stage import add_collection, add_sun, empty_stage, keep_glow_off_surfaces
from .commuters import add_commuters
from .fittings import add_clock, add_fittings
from .train import add_train
from .tunnel import TRACK_CENTRE, add_tunnel

FRAMES = range(1, 49)
FPS = 24
PROGRESS = [index / (len(FRAMES) - 1) for index in range(len(FRAMES))]


def build() -> list[Scene]:
    scene = empty_stage("Station", FRAMES, FPS)
    ink, paper = glowing("Ink", SHADOW), glowing("Paper", 1)

    scenery = add_collection(scene, "Set")
    add_tunnel(scenery, ink, paper)
    add_fittings(scenery, ink, paper)
    add_clock(scenery, ink, paper, FRAMES, FPS)
    braking = [(TRACK_CENTRE, 16.5 - 10 * t + 3 * t * t, 0) for t in PROGRESS]
    # Still solid ink in five zones, but lighter than the wall in looks that have no outline.
    train = add_train(scenery, glowing("Livery", 0.23), paper)
    key_values(train, "location", FRAMES, braking)
    add_sun(scene, "Back Light", (0.1, 1, 0.6), 7, lights=scenery)

    cast = add_collection(scene, "Cast")
    add_commuters(scene, cast, ink, paper)
    add_sun(scene, "Key Light", (-0.3, -1, 0.15), 3.4, lights=cast)

    _add_camera(scene)
    keep_glow_off_surfaces(scene)
    apply_look(scene, load_look("rushing-place"))
    return [scene]


def _add_camera(scene: Scene) -> None:
    lens = bpy.data.cameras.new("Camera")
    lens.lens, lens.clip_end = 26, 100
    camera = scene.camera = bpy.data.objects.new("Camera", lens)
    scene.collection.objects.link(camera)
    path = [(-2.45 + 0.9 * t, -0.1 - 3.2 * t, 1.0 - 0.1 * t) for t in PROGRESS]
    key_values(camera, "location", FRAMES, path)
    aims = [
        Matrix.Rotation(radians(-15 - 2 * t), 3, "Z")
        @ Matrix.Rotation(radians(92), 3, "X")
        @ Matrix.Rotation(radians(-2 - 2 * t), 3, "Z")
        for t in PROGRESS
    ]
    key_values(camera, "rotation_euler", FRAMES, [aim.to_euler() for aim in aims])
