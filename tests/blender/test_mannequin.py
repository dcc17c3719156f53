"""The mannequin: its cycles and paths keep feet planted, and its poses do what they are told."""

import bpy
import numpy as np
import pytest
from mathutils import Vector

from rushing_place.errors import UserError
from rushing_place.scene.camera.framing import focus_on
from rushing_place.scene.canvas.box import add_canvas, follow
from rushing_place.scene.people import gestures
from rushing_place.scene.people.keying import key_poses, set_pose
from rushing_place.scene.people.mannequin import add_cup, add_mannequin, hold, own_point, wear, worn
from rushing_place.scene.people.pose import grasp
from rushing_place.scene.people.route import add_path
from rushing_place.scene.people.skeleton import BODY
from rushing_place.scene.people.walking import play_cycle, stride_pose, walk_along
from scripts.testbed.footfalls import mannequin_balls, slides, track

MILLIMETRE = 0.001


@pytest.fixture
def rig(scene):
    return add_mannequin(scene.collection)


@pytest.mark.parametrize(("motion", "pace"), [("walk", 1.4), ("run", 3.6)])
def test_a_cycle_travels_for_ever_on_planted_feet(scene, motion, pace):
    bpy.ops.rushing_place.add_mannequin(motion=motion)
    tracks = track(scene, range(200, 249), mannequin_balls, bpy.context.object)
    assert len(slides(tracks)) > 10
    assert slides(tracks).max() < MILLIMETRE
    assert -tracks[-1]["toe.L"].y == pytest.approx(pace * 247 / 24, rel=0.07)


def test_changing_the_cycle_keeps_the_figures_own_keys(scene):
    bpy.ops.rushing_place.add_mannequin()
    rig = bpy.context.object
    for frame in (1, 11):
        rig.location.x = frame
        rig.keyframe_insert("location", frame=frame)
    bpy.ops.rushing_place.set_motion(motion="run", in_place=True)
    scene.frame_set(1)
    first = rig.pose.bones["hips"].head.copy()
    assert rig.location.x == 1
    scene.frame_set(1 + 16 * 10)
    assert rig.location.x == 11
    assert abs(rig.pose.bones["hips"].head.y - first.y) < MILLIMETRE


def test_a_figure_goes_from_rest_to_a_run_round_a_bend_on_planted_feet(scene):
    rig = add_mannequin(scene.collection, height=1.5)
    path = add_path(scene.collection, [(0, 0, 0), (3, 0, 0), (5, 3, 0), (2, 6, 0)])
    path.data.bevel_depth, path.location.x = 0.1, 10
    walk_along(scene, rig, path, {1: 0, 73: 4}, frames=range(1, 74))
    tracks = track(scene, range(1, 74), mannequin_balls, rig)
    assert len(slides(tracks)) > 30
    assert slides(tracks).max() < MILLIMETRE
    assert tracks[0]["toe.L"].x == pytest.approx(10, abs=0.3)
    assert rig.location.y > 2


def test_no_pace_has_a_jerk_or_a_foot_under_the_floor():
    for pace in (0.3, 1, 2, 2.4, 3, 5, 8):
        poses = [stride_pose(pace, phase / 60) for phase in range(62)]
        joints = np.array([[pose.joint(bone) for bone in BODY] for pose in poses])
        tips = [pose.point("toe.L", (0.09, -0.2, 0)).z for pose in poses]
        assert min(joints[..., 2].min(), *tips) > -3 * MILLIMETRE, pace
        assert np.abs(np.diff(joints, 2, axis=0)).max() < 0.04 + 0.008 * pace, pace


def test_a_hand_reaches_points_all_round():
    for point in np.random.default_rng(1).uniform((-0.4, -0.4, 1.1), (0, -0.2, 1.6), (20, 3)):
        for wrist in ({}, {"thumb": (0, 0, 1)}):
            pose = gestures.standing().reaching("R", point, **wrist)
            assert (pose.point("hand.R", grasp("R")) - Vector(point)).length < 3 * MILLIMETRE


def test_a_held_cup_stands_upright_where_the_hand_was_sent(scene, rig):
    rig.location, rig.rotation_euler.z = (2, 1, 0), np.pi / 2
    cup, table = add_cup(scene.collection), Vector((2.0, 0.8, 0.8))
    hold(rig, cup)
    seated = gestures.hold_cup(gestures.sitting(), own_point(rig, table))
    key_poses(rig, {1: seated, 20: gestures.drink(seated)})
    scene.frame_set(1)
    assert (cup.matrix_world.translation - table).length < 3 * MILLIMETRE
    assert cup.matrix_world.col[2].z > 0.999
    body = scene.objects["Mannequin Body"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    to_cup = cup.matrix_world.inverted() @ body.matrix_world
    skin = np.array([to_cup @ vertex.co for vertex in body.data.vertices])
    beside = skin[np.abs(skin[:, 2]) < 0.05]
    gaps = np.hypot(*beside[:, :2].T) - np.interp(beside[:, 2], (-0.046, 0.06), (0.031, 0.04))
    assert -4 * MILLIMETRE < gaps.min() < 2 * MILLIMETRE, "the fingers touch it and stay outside"
    scene.frame_set(20)
    head = rig.matrix_world @ rig.pose.bones["head"].head
    assert (cup.matrix_world.translation - head).length < 0.2


def test_feet_stay_put_from_one_keyed_pose_to_the_next(scene, rig):
    key_poses(rig, {1: gestures.sitting(), 12: gestures.standing()})
    key_poses(rig, {12: gestures.standing(), 24: gestures.cower(gestures.standing())})
    tracks = track(scene, range(1, 25), mannequin_balls, rig)
    assert len(slides(tracks)) == 2 * 23
    assert slides(tracks).max() < MILLIMETRE
    scene.frame_set(1)
    assert rig.pose.bones["hips"].head.z == pytest.approx(0.535, abs=0.001)


def test_clothes_go_on_and_come_off(rig):
    bpy.context.view_layer.objects.active = rig.children[0]
    for expected in (["coat"], []):
        bpy.ops.rushing_place.toggle_clothing(piece="coat")
        assert list(worn(rig)) == expected


def test_bad_input_adds_and_keys_nothing(scene, rig):
    before = set(bpy.data.objects)
    with pytest.raises(UserError, match="Did you mean 'coat'"):
        add_mannequin(scene.collection, outfit=["cot"])
    with pytest.raises(UserError, match="no length"):
        walk_along(scene, rig, [(1, 1, 0)])
    with pytest.raises(UserError, match="pace"):
        walk_along(scene, rig, [(0, 0, 0), (1, 1, 0)], -1)
    assert set(bpy.data.objects) == before
    assert rig.animation_data is None


def test_a_pose_can_be_set_on_bones_that_the_user_has_switched_to_euler_angles(rig):
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    set_pose(rig, gestures.standing().bent("upper_arm.L", roll=-84))
    bpy.context.view_layer.update()
    arm = rig.pose.bones["upper_arm.L"]
    assert arm.vector.normalized().x == pytest.approx(1, abs=0.01)


def test_a_walk_begins_at_the_cursor_on_the_shots_first_frame(scene):
    scene.frame_end, scene.frame_start, scene.cursor.location = 1100, 1001, (3, 4, 0)
    bpy.ops.rushing_place.add_mannequin()
    scene.frame_set(1001)
    rig = bpy.context.object
    assert (rig.matrix_world @ rig.pose.bones["hips"].head)[:2] == pytest.approx((3, 4), abs=0.05)


@pytest.mark.parametrize("on_a_path", [False, True])
def test_applying_transforms_changes_no_clothes_props_or_motion(scene, on_a_path):
    def seen(is_applied):
        rig = add_mannequin(scene.collection, height=1.2)
        rig.location, rig.rotation_euler.z = (2, 1, 0.5), 1.5
        for each in scene.objects:
            each.select_set(rig in (each, each.parent))
        if is_applied:
            bpy.ops.object.transform_apply()
        hold(rig, cup := add_cup(scene.collection))
        coat = wear(rig, "coat")
        if on_a_path:
            walk_along(scene, rig, [(0, 0, 0), (1, 0, 0), (2, 3, 0)], frames=range(1, 10))
        else:
            play_cycle(scene, rig, "walk")
        scene.frame_set(8)
        mesh = coat.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        points = [coat.matrix_world @ each.co for each in mesh.vertices]
        return np.array([*points, cup.matrix_world @ Vector((0, 0, 0.1))])

    assert seen(True) == pytest.approx(seen(False), abs=MILLIMETRE)


def test_the_focus_on_one_mesh_of_a_figure_is_on_that_part(scene, rig):
    focus_on(scene, wear(rig, "hat"))
    assert scene.camera.data.dof.focus_subtarget == "head"


def test_the_focus_and_a_canvas_follow_a_figure_that_walks_off_its_origin(scene):
    bpy.ops.rushing_place.add_mannequin(motion="run")
    rig = bpy.context.object
    focus_on(scene, rig.children[0])
    follow(canvas := add_canvas(scene, size=6), rig)
    scene.frame_set(200)
    hips, dof = rig.pose.bones["hips"].head, scene.camera.data.dof
    assert hips.length > 25 and abs(canvas.matrix_world.translation.y - hips.y) < 3
    assert (dof.focus_object.pose.bones[dof.focus_subtarget].head - hips).length < 0.7


def test_a_cycle_that_travels_takes_the_place_of_a_walk_along_a_path(scene, rig):
    walk_along(scene, rig, [(0, 0, 0), (9, 0, 0)], frames=range(1, 26), action="Path")
    scene.frame_set(1)
    play_cycle(scene, rig, "walk")
    scene.frame_set(25)
    assert (rig.matrix_world @ rig.pose.bones["hips"].head).x == pytest.approx(1.4, abs=0.15)
