"""Characters on twos. Each held frame must show the pose that its drawing had on ones."""

import bpy
import numpy as np
import pytest

from rushing_place.scene.film.stepping import follow_strips, step_animation
from rushing_place.scene.people.crowd import add_crowd, key_pace

FRAMES = range(1, 43)


def poses(scene, obj, frames=FRAMES, subframe=0.0):
    found = []
    for frame in frames:
        scene.frame_set(frame, subframe=subframe)
        graph = bpy.context.evaluated_depsgraph_get()
        shown = obj.evaluated_get(graph)
        own = [each.matrix_world.translation[:] for each in graph.object_instances if each.parent]
        corner = shown.data.vertices[0].co[:] if obj.type == "MESH" and not own else (0, 0, 0)
        found.append(np.ravel([shown.matrix_world.translation[:], corner, *own[:40]]))
    return np.array(found)


def held(smooth, step):
    assert np.abs(np.diff(smooth, axis=0)).max() > 0.01
    return pytest.approx(smooth[np.arange(len(smooth)) // step * step], abs=2e-4)


def slide(owner, path="location", index=0, end=12):
    for frame, value in ((1, 0), (end, 1)):
        if index < 0:
            setattr(owner, path, value)
        else:
            getattr(owner, path)[index] = value
        owner.keyframe_insert(path, index=index, frame=frame)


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
