"""Characters on twos. Each held frame must show the pose that its drawing had on ones."""

import bpy
import numpy as np
import pytest
from posing import held, linked, poses, slide, step_sizes
from simulated import reopened

from rushing_place.blender.keyframes import keyed_curves
from rushing_place.scene.film.stepping import follow_strips, step_animation
from rushing_place.scene.people.crowd import add_crowd, key_pace
from rushing_place.ui.common.upkeep import prepare_for_use


@pytest.mark.parametrize("step", [2, 3])
def test_a_rig_and_its_shape_keys_step_and_the_camera_does_not(scene, step):
    cube, camera = scene.objects["Cube"], scene.camera
    bpy.ops.object.armature_add()
    rig = cube.parent = bpy.context.object
    cube.shape_key_add()
    (smile := cube.shape_key_add()).data[0].co.z += 1
    slide(rig), slide(smile, "value", -1, 30), slide(camera)
    smooth, filmed = poses(scene, cube), poses(scene, camera)
    rig.select_set(False), cube.select_set(True), camera.select_set(True)

    bpy.ops.rushing_place.step_animation(step=4)
    bpy.ops.rushing_place.step_animation(step=step)
    assert poses(scene, cube) == held(smooth, step)
    assert np.array_equal(poses(scene, camera), filmed)

    bpy.ops.rushing_place.step_animation(step=1)
    assert np.array_equal(poses(scene, cube), smooth)
    [bag] = rig.animation_data.action.layers[0].strips[0].channelbags
    assert not bag.fcurves[0].modifiers


@pytest.mark.parametrize("step", [2, 3])
@pytest.mark.parametrize(
    "values",
    [
        {},
        {"scale": 1.5, "repeat": 2},
        {"scale": 12.01 / 11, "repeat": 3},
        {"use_reverse": True, "repeat": 1.5},
        {"repeat": 3, "blend_in": 5, "blend_out": 7},
        {"extrapolation": "NOTHING"},
    ],
)
def test_strips_step_on_the_scenes_frames(scene, values, step):
    cube = scene.objects["Cube"]
    slide(cube)
    action, cube.animation_data.action = cube.animation_data.action, None
    strip = cube.animation_data.nla_tracks.new().strips.new("Slide", 3, action)
    for name, value in values.items():
        setattr(strip, name, value)
    smooth, end = poses(scene, cube), strip.frame_end
    step_animation(scene, [cube], step)
    assert poses(scene, cube) == held(smooth, step)

    strip.frame_start_ui += step
    follow_strips()
    assert poses(scene, cube)[step:] == held(smooth[:-step], step)
    strip.frame_start_ui -= step
    step_animation(scene, [cube], 1)
    assert strip.frame_end == end and not strip.use_animated_time
    assert np.array_equal(poses(scene, cube), smooth)


def test_another_player_of_the_action_stays_on_ones(scene):
    cube = scene.objects["Cube"]
    slide(cube)
    scene.collection.objects.link(twin := cube.copy())
    smooth = poses(scene, twin)
    step_animation(scene, [cube])
    assert poses(scene, cube) == held(smooth, 2)
    assert np.array_equal(poses(scene, twin), smooth)
    step_animation(scene, [cube], 1)
    assert list(bpy.data.actions) == [cube.animation_data.action] == [twin.animation_data.action]


@pytest.mark.parametrize("step", [1, 3])
def test_another_player_of_a_stepped_action_stays_on_twos(scene, step):
    slide(cube := scene.objects["Cube"])
    scene.collection.objects.link(twin := cube.copy())
    smooth = poses(scene, cube)
    step_animation(scene, [cube, twin], 2)
    step_animation(scene, [cube], step)
    assert poses(scene, cube) == held(smooth, step) and poses(scene, twin) == held(smooth, 2)


def test_poses_hold_while_the_shutter_is_open(scene):
    cube = scene.objects["Cube"]
    slide(cube)
    scene.frame_start, scene.render.use_motion_blur = -5, True
    smooth = poses(scene, cube, range(-5, 11))
    step_animation(scene, [cube])
    assert poses(scene, cube, range(-5, 11), 0.25) == held(smooth, 2)
    assert poses(scene, cube, range(-6, 10), 0.75) == held(smooth, 2)


def test_a_crowd_steps_at_a_keyed_pace(scene):
    crowd = add_crowd(scene.collection, count=2)
    key_pace(scene, crowd, {1: 1, 8: 3})
    smooth = poses(scene, crowd, range(1, 10))
    step_animation(scene, [crowd], 3)
    assert poses(scene, crowd, range(1, 10)) == held(smooth, 3)
    step_animation(scene, [crowd], 1)
    assert np.array_equal(poses(scene, crowd, range(1, 10)), smooth)


def test_a_selection_that_does_not_move_is_refused(scene):
    with pytest.raises(RuntimeError, match="has keyframes"):
        bpy.ops.rushing_place.step_animation()


def push_down(obj, start=1):
    action, obj.animation_data.action = obj.animation_data.action, None
    return obj.animation_data.nla_tracks.new().strips.new("Slide", start, action)


@pytest.fixture
def override(scene, tmp_path):
    """Of a cube with two tracks, one of which has two strips and a keyed influence."""
    slide(cube := scene.objects["Cube"])
    first = push_down(cube, 3)
    first.scale, first.action_frame_end = 0.5, 9
    second = cube.animation_data.nla_tracks[0].strips.new("Back", 13, first.action)
    second.use_reverse, second.repeat = True, 2
    slide(cube)
    added = push_down(cube, 5)
    added.blend_type, added.use_animated_influence = "ADD", True
    slide(added, "influence", -1, 14)
    local = linked(cube, tmp_path / "cast.blend").override_create()
    local.override_library.is_system_override = True
    scene.collection.objects.link(local)
    return local


def test_a_librarys_strips_stay_stepped_in_a_saved_shot(scene, override, tmp_path):
    smooth = poses(scene, override)
    for step in (2, 3, 1):
        step_animation(scene, [scene.objects["Cube"]], step)
        scene = reopened(tmp_path / "shot.blend")
        assert poses(scene, scene.objects["Cube"]) == held(smooth, step)
    assert [each.mute for each in scene.objects["Cube"].animation_data.nla_tracks] == [False] * 2


def test_ones_keeps_the_edited_copy_of_a_librarys_track(scene, override):
    step_animation(scene, [override], 2)
    override.animation_data.nla_tracks[-1].strips[0].use_reverse = True
    step_animation(scene, [override], 1)
    assert [each.mute for each in override.animation_data.nla_tracks] == [True] * 2 + [False] * 2


def test_ones_thaws_a_librarys_strips_that_lost_their_steps(scene, override, tmp_path):
    override.override_library.is_system_override = False
    smooth, strip = poses(scene, override), override.animation_data.nla_tracks[0].strips[1]
    strip.use_animated_time, strip.frame_end_raw = True, strip.frame_end + 1
    scene = reopened(tmp_path / "shot.blend")
    step_animation(scene, [scene.objects["Cube"]], 1)
    scene = reopened(tmp_path / "shot.blend")
    assert np.array_equal(poses(scene, scene.objects["Cube"]), smooth)


def test_a_stepped_action_can_be_made_cyclic(scene):
    slide(cube := scene.objects["Cube"], end=13)
    lap = poses(scene, cube, range(1, 13))
    step_animation(scene, [cube])
    area = bpy.context.window.screen.areas[0]
    area.type = "GRAPH_EDITOR"
    with bpy.context.temp_override(area=area, region=area.regions[-1]):
        bpy.ops.graph.extrapolation_type(type="MAKE_CYCLIC")
    prepare_for_use()
    [curve] = keyed_curves(cube)
    assert [each.type for each in curve.modifiers if each.is_valid] == ["CYCLES", "STEPPED"]
    second = poses(scene, cube, range(15, 25))
    assert np.array_equal(second, poses(scene, cube, range(3, 13)))
    assert np.array_equal(second[::2], second[1::2]) and np.ptp(second) > np.ptp(lap[:, 0]) / 2


@pytest.mark.parametrize("step", [1, 3])
@pytest.mark.parametrize("move", ["push down", "switch"])
def test_steps_come_off_an_action_that_is_no_longer_active(scene, move, step):
    slide(cube := scene.objects["Cube"])
    smooth, action = poses(scene, cube), cube.animation_data.action
    slide(lamp := scene.objects["Light"])
    step_animation(scene, [cube, lamp], 2)
    [lamps], lamp.animation_data.action = keyed_curves(lamp), None
    if move == "push down":
        push_down(cube)
    else:
        cube.animation_data.action = None
        slide(cube, index=1)
        cube.location.y = 0
    step_animation(scene, [cube], step)
    if move == "switch":
        cube.animation_data.action, cube.location.y = action, 0
    assert poses(scene, cube) == held(smooth, step) and lamps.modifiers[0].frame_step == 2


@pytest.mark.parametrize("name", ["Other", "Cube"])
def test_a_renamed_characters_idle_action_follows_only_that_character(scene, name):
    slide(hero := scene.objects["Cube"])
    hero.name, first = "Hero", hero.animation_data.action
    step_animation(scene, [hero])
    hero.animation_data.action = None
    slide(hero)
    (other := scene.objects["Light"]).name = name
    slide(other)
    for step in (3, 1):
        step_animation(scene, [other], step)
        assert step_sizes(first) == [2]
    other.name = "Other"
    other.animation_data_clear()
    step_animation(scene, [hero], 1)
    assert step_sizes(first) == []


def test_a_stashed_action_keeps_in_step(scene):
    slide(cube := scene.objects["Cube"])
    step_animation(scene, [cube])
    first = push_down(cube).action
    cube.animation_data.nla_tracks[0].mute = True
    slide(cube)
    for step, sizes in ((2, [2]), (3, [3]), (1, [])):
        step_animation(scene, [cube], step)
        assert step_sizes(first) == sizes
