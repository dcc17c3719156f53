"""The tutorial's steps, from the factory scene to a video."""

import re
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view

from rushing_place.blender.images import image_pixels
from rushing_place.ui import OPERATORS, PANELS
from scripts.testbed.rendering import set_engine, set_size
from scripts.testbed.tutorial import build_shot, choose_look

TUTORIAL = Path(__file__).parents[2] / "docs/guides/tutorial.md"


def across(scene, frame):
    scene.frame_set(frame)
    rig = scene.objects["Mannequin"]
    place = rig.matrix_world @ rig.pose.bones["head"].head
    return world_to_camera_view(scene, scene.camera, place).x


def test_the_steps_end_in_a_video_of_a_walk_under_a_blue_sky(scene, tmp_path):
    build_shot(scene)
    assert 0.1 < across(scene, scene.frame_end) < 0.4 < 0.6 < across(scene, 1) < 0.9
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 64, 36)
    scene.frame_end = 1  # Fit Tones then renders one frame.
    choose_look("painterly")
    scene.frame_end, scene.render.filepath = 2, f"{tmp_path}/"
    bpy.ops.rushing_place.render_film()

    assert bpy.data.movieclips.load(str(tmp_path / "film-001.mp4")).frame_duration == 2
    rows = image_pixels(tmp_path / "0001.png")[..., :3]
    ground, sky = np.median(rows[:6], axis=(0, 1)), np.median(rows[-4:], axis=(0, 1))
    assert (ground.argmax(), sky.argmax()) == (1, 2)


def test_the_panels_and_add_buttons_that_it_names_exist():
    text = " ".join(TUTORIAL.read_text("utf-8").split())
    panels = set(re.findall(r"\*\*([\w ]+)\*\* panel", text))
    buttons = set(re.findall(r"\*\*((?:Add|Fit|Render|Try) \w[\w ]+)\*\*", text))
    assert len(panels) > 5 and panels <= {each.bl_label for each in PANELS}
    assert len(buttons) > 2 and buttons <= {each.bl_label for each in OPERATORS}
