"""Render the pictures of docs/guides/people.md.

python3 scripts/start.py pictures/people [FOLDER]
"""

import math
import sys
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Vector

from rushing_place.demo.stage import add_sun, empty_stage
from rushing_place.effects.presets import load_look
from rushing_place.scene.cloth.paper import add_paper
from rushing_place.scene.cloth.ribbons import add_ribbons
from rushing_place.scene.look import apply_look
from rushing_place.scene.people import gestures
from rushing_place.scene.people.crowd import add_crowd, key_pace
from rushing_place.scene.people.keying import key_poses, key_values, set_pose
from rushing_place.scene.people.mannequin import add_cup, add_mannequin, hold
from rushing_place.scene.people.walking import stride_pose
from scripts import IMAGES
from scripts.testbed.rendering import Triple, render, save_picture, set_engine, set_size
from scripts.testbed.slide import Array


def studio(size: tuple[int, int], sky: float, eye: Triple, target: Triple, lens: float) -> Scene:
    scene = empty_stage("People", range(1, 73), 24)
    set_engine(scene, "CYCLES", 24)
    scene.cycles.filter_width = 1.5
    set_size(scene, *size)
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (sky, sky, sky * 1.1, 1)
    sun = add_sun(scene, "Sun", (-0.7, -1, 0.8), 2.6, scene.collection)
    sun.light_linking.receiver_collection = None
    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera = camera
    scene.collection.objects.link(camera)
    camera.location, camera.data.lens = eye, lens
    camera.rotation_euler = (camera.location - Vector(target[:])).to_track_quat("Z", "Y").to_euler()
    return scene


def poses() -> Array:
    scene = studio((1260, 400), 0.3, (3.3, -20, 2), (3.3, 0, 1.03), 96)
    standing = gestures.standing()
    cast = [
        (standing, 15, ""),
        (gestures.drink(gestures.sitting()), 60, ""),
        (gestures.check_watch(standing), 25, "watch watch_dial tie"),
        (gestures.hold_strap(standing, (-0.25, -0.2, 1.9)), 20, "jacket trousers backpack"),
        (gestures.cower(standing), 60, ""),
        (stride_pose(1.6, 0.28, carrying=True), 70, "hat coat trousers tie briefcase"),
        (stride_pose(3.6, 0.72), 75, ""),
    ]
    for x, (pose, heading, outfit) in zip((0, 1.1, 1.9, 2.9, 3.8, 4.9, 6.3), cast, strict=True):
        rig = add_mannequin(scene.collection, outfit=outfit.split())
        rig.location.x, rig.rotation_euler.z = x, math.radians(heading)
        set_pose(rig, pose)
        if pose is cast[1][0]:
            hold(rig, add_cup(scene.collection))
    return render(scene)


def frames(scene: Scene, chosen: tuple[int, ...]) -> Array:
    pictures = []
    for frame in chosen:
        scene.frame_set(frame)
        pictures.append(render(scene))
    return np.hstack(pictures)


def crowd() -> Array:
    scene = studio((630, 400), 1, (5.5, -6, 1.5), (0, 0, 1), 42)
    key_pace(scene, add_crowd(scene.collection, count=60), {1: 1.2, 72: 4})
    apply_look(scene, load_look("rushing-place"))
    return frames(scene, (12, 70))


def cloth() -> Array:
    scene = studio((315, 400), 0.3, (0, -5.2, 1.9), (0, 0, 1.6), 50)
    rig = add_mannequin(scene.collection)
    key_poses(rig, {1: gestures.standing(), 36: gestures.hanging()})
    shot, rise = range(1, 73), np.linspace(0, 1, 72)
    key_values(rig, "location", shot, [(0, 0, 0.8 * math.sin(t * math.pi / 2) ** 2) for t in rise])
    key_values(rig, "rotation_euler", shot, [(0, 0, 6.6 * t * t) for t in rise])
    add_ribbons(scene, rig)
    add_paper(scene, scene.collection, 24, from_a_pile=True, lift_off=12, eye=1.1, height=3.2)
    return frames(scene, (8, 28, 48, 72))


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else IMAGES
    save_picture(poses(), folder / "people-poses.jpg")
    save_picture(crowd(), folder / "people-crowd.png")
    save_picture(cloth(), folder / "people-cloth.jpg")
