"""A crowd covers the ground that its pace says, on planted feet, from the saved file alone."""

import bpy
import numpy as np
import pytest

import rushing_place
from rushing_place.blender.inputs import field_named, write_inputs
from rushing_place.blender.keyframes import keyed_curves
from rushing_place.effects.look import Look, Step
from rushing_place.errors import UserError
from rushing_place.scene.people.crowd import add_crowd, crowd_modifier, key_pace
from rushing_place.scene.people.route import add_path
from scripts.testbed.footfalls import crowd_balls, slides, track
from scripts.testbed.holding import stylised, true_motion
from scripts.testbed.rendering import set_size
from scripts.testbed.slide import slide

MILLIMETRE = 0.001


@pytest.fixture
def crowd(scene):
    road = add_path(scene.collection, [(0, 0, 0), (400, 0, 0)])
    return add_crowd(scene.collection, road, count=12, pace_spread=0)


def covered(scene, crowd, first, last):
    before, after = track(scene, (first, last), crowd_balls, crowd)
    return np.mean([after[foot].x - before[foot].x for foot in before.keys() & after.keys()])


@pytest.mark.parametrize("paces", [{}, {5: 0, 55: 5}, {20: 4, 21: 1}], ids=str)
def test_planted_feet_do_not_slide_round_a_ring(scene, paces):
    bpy.ops.curve.primitive_bezier_circle_add(radius=5)
    crowd = add_crowd(scene.collection, bpy.context.object, count=12, oncoming=0.5)
    key_pace(scene, crowd, paces)
    tracks = track(scene, range(1, 61), crowd_balls, crowd)
    assert len(slides(tracks)) > 300
    assert slides(tracks).max() < MILLIMETRE
    feet = np.array([[frame[foot] for foot in tracks[0]] for frame in tracks])
    assert feet[..., 2].min() > -MILLIMETRE
    assert np.linalg.norm(np.diff(feet, axis=0), axis=2).max() < 0.7


def test_ground_covered_is_the_sum_of_the_pace_as_soon_as_keys_change(scene, crowd):
    assert covered(scene, crowd, 1, 97) == pytest.approx(1.5 * 4, abs=0.05)
    owner, name = field_named(crowd_modifier(crowd), "pace")
    for frame, pace in ((1, 1), (97, 3)):
        owner.value = pace
        crowd.keyframe_insert(owner.path_from_id(name), frame=frame)
    bpy.context.view_layer.update()
    assert covered(scene, crowd, 1, 97) == pytest.approx(2 * 4, abs=0.15)
    [curve] = keyed_curves(crowd)
    curve.keyframe_points[1].co_ui.y = 5
    bpy.context.view_layer.update()
    assert covered(scene, crowd, 1, 97) == pytest.approx(3 * 4, abs=0.2)
    assert covered(scene, crowd, 400, 424) == pytest.approx(5, abs=0.1)
    crowd.animation_data_clear()
    write_inputs(crowd_modifier(crowd), {"pace": 0.5})
    bpy.context.view_layer.update()
    assert covered(scene, crowd, 1, 97) == pytest.approx(0.5 * 4, abs=0.05)
    assert not [each for each in bpy.data.objects if "Pace" in each.name]


def test_the_first_key_moves_nobody(scene, crowd):
    [before] = track(scene, [100], crowd_balls, crowd)
    key_pace(scene, crowd, {100: 1.5})
    [after] = track(scene, [100], crowd_balls, crowd)
    assert max((after[foot] - before[foot]).length for foot in before) < MILLIMETRE


def test_a_saved_crowd_needs_neither_the_extension_nor_frames_in_order(scene, crowd, tmp_path):
    key_pace(scene, crowd, {1: 1, 20: 4})
    in_order = track(scene, range(1, 25), crowd_balls, crowd)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "crowd.blend"))
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "crowd.blend"), use_scripts=False)
    alone = track(bpy.context.scene, (22, 3, 11), crowd_balls, bpy.data.objects["Crowd"])
    assert alone == [in_order[21], in_order[2], in_order[10]]


def test_people_differ_and_follow_an_edited_curve(scene, crowd):
    for knot in bpy.data.curves["Path"].splines[0].bezier_points:
        knot.co.y += 20
    [feet] = track(scene, [1], crowd_balls, crowd)
    assert len(feet) == 2 * 12
    across = np.array([foot.y - 20 for foot in feet.values()])
    assert np.abs(across).max() < 1.5 < np.ptp(across)
    assert len({round(foot.z, 3) for foot in feet.values()}) > 8
    parts = [
        (each.matrix_world.median_scale, each.object.data.as_pointer())
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance
    ]
    assert len({round(size, 4) for size, _ in parts}) == 12
    assert len(set(np.unique([mesh for _, mesh in parts], return_counts=True)[1])) > 2


def test_marks_stay_on_people(scene):
    bpy.data.objects.remove(scene.objects["Cube"])
    path = add_path(scene.collection, [(-2, 0, 0), (2, 0, 0)])
    crowd = add_crowd(scene.collection, path, count=4, width=0.5, pace=1, coats=0, suits=0)
    scene.camera.location, scene.camera.rotation_euler = (0, -3, 1.1), (np.pi / 2, 0, 0)
    scene.objects["Light"].location = (1, -7, 3)
    set_size(scene, 240, 160)
    looks = [
        Look.of(Step.of("halftone", anchor=each, density=30, grain_strength=0))
        for each in ("surface", "screen")
    ]
    truth = true_motion(scene, 5, crowd)
    before, after = (stylised(scene, looks, frame)[1:] for frame in (4, 5))
    surface, screen = (slide(*pair, *truth) for pair in zip(before, after, strict=True))
    assert surface < 0.3 * screen


def test_a_path_that_cannot_be_followed_is_refused(scene):
    tube = add_path(scene.collection, [(0, 0, 0), (1, 0, 0)])
    tube.data.bevel_depth = 0.1
    for path, cause in ((tube, "bevelled"), (scene.objects["Cube"], "not one")):
        with pytest.raises(UserError, match=cause):
            add_crowd(scene.collection, path)
    assert "Crowd" not in bpy.data.objects


@pytest.mark.undo
def test_a_table_that_was_made_between_steps_can_be_undone(scene, crowd):
    def distance():
        return covered(bpy.context.scene, bpy.data.objects["Crowd"], 1, 25)

    key_pace(scene, crowd, {1: 1})
    scene.view_layers[0].update()
    for _ in range(2):  # the second has no pending update, which would count as a change
        bpy.ops.ed.undo_push()
    owner, name = field_named(crowd_modifier(crowd), "pace")
    keyed_curves(crowd, owner.path_from_id(name))[0].keyframe_points[0].co.y = 2
    bpy.ops.ed.undo_push()
    scene.view_layers[0].update()
    bpy.ops.ed.undo()
    assert distance() == pytest.approx(1, rel=0.1)
    bpy.ops.ed.redo()
    assert distance() == pytest.approx(2, rel=0.1)


def test_keying_the_pace_of_something_else_is_refused(scene):
    path = add_path(scene.collection, [(0, 0, 0), (5, 0, 0)])
    with pytest.raises(UserError, match="'Path' is not a crowd"):
        key_pace(scene, path, {1: 1.5})


def test_a_tree_that_is_still_selected_is_no_path():
    bpy.ops.rushing_place.add_tree(preset="winter")
    bpy.ops.rushing_place.add_crowd(count=2)
    assert any(each.type == "CURVE" for each in bpy.context.object.children)
