"""A clip gives the motion that was written into it, however its skeleton is laid out."""

import bpy
import numpy as np
import pytest
from bvh_files import Y_UP, write_bvh

from rushing_place.errors import UserError
from rushing_place.scene.people.bvh import read_bvh
from rushing_place.scene.people.gait import stride_length
from rushing_place.scene.people.gestures import check_watch, standing
from rushing_place.scene.people.pose import turn
from rushing_place.scene.people.retargeting import clip_poses
from rushing_place.scene.people.skeleton import BODY, FORWARD
from rushing_place.scene.people.walking import stride_pose


def walking(seconds):
    """The hips start square, since a clip is turned to face the way that they do."""
    pose = stride_pose(1.4, 0.01 + seconds * 1.4 / stride_length(1.4))
    return check_watch(pose, seconds).moved(FORWARD * 1.4 * seconds)


def worst_gap(poses, motion):
    start = motion(0).hips.xy.to_3d()
    return max(
        (pose.joint(bone) - (motion(index / 24).joint(bone) - start)).length
        for index, pose in enumerate(poses)
        for bone in BODY
    )


@pytest.mark.parametrize(
    "manner",
    [
        {"names": "cmu", "legs": 20, "scale": 17.7, "rate": 120, "order": "ZYX", "t_pose_first": 1},
        {"names": "mixamo", "rate": 60},
        {"names": "biovision", "arms": 0, "scale": 39.4, "axes": Y_UP @ turn(yaw=180)},
        {"names": "unreal", "arms": 45, "scale": 1, "axes": turn(yaw=90), "order": "XYZ"},
        {"names": "poser", "rest_axes": turn(), "rate": 25, "order": "YXZ"},
    ],
    ids=lambda manner: manner["names"],
)
def test_names_rest_poses_scales_axes_and_rates_give_one_motion(tmp_path, manner):
    poses = clip_poses(read_bvh(write_bvh(tmp_path / "clip.bvh", walking, **manner)), 24)
    assert len(poses) == 25
    assert worst_gap(poses, walking) < 0.015
    for bone in ("hand.R", "head", "foot.L"):
        gap = poses[-1].turns[bone].rotation_difference(walking(1).turns[bone])
        assert abs(gap.w) > np.cos(np.radians(3) / 2), bone


def test_a_skeleton_with_no_standing_rest_pose_is_known_by_its_first_frame(tmp_path):
    def crouching(seconds):
        return standing().blend(check_watch(standing().shifted((0, 0.1, -0.3))), seconds)

    clip = read_bvh(write_bvh(tmp_path / "clip.bvh", crouching, heap=True))
    assert worst_gap(clip_poses(clip, 24), crouching) < 0.015


def test_our_reading_agrees_with_blenders_importer(scene, tmp_path):
    path = write_bvh(tmp_path / "clip.bvh", walking, scale=1, axes=turn(), seconds=0.2)
    bpy.ops.import_anim.bvh(filepath=str(path), axis_forward="Y", axis_up="Z")
    scene.frame_set(6)
    clip = read_bvh(path)
    for joint, place in zip(clip.joints, clip.posed(clip.motion)[0], strict=True):
        if joint.name:
            assert place[5] == pytest.approx(
                bpy.context.object.pose.bones[joint.name].head, abs=1e-4
            )


def test_the_operator_keys_the_clip_and_keeps_the_last_action(scene, tmp_path):
    bpy.ops.rushing_place.add_mannequin()
    rig = bpy.context.object
    walk = rig.animation_data.action
    bpy.ops.rushing_place.import_bvh(filepath=str(write_bvh(tmp_path / "Late.bvh", walking)))
    assert walk.use_fake_user
    assert rig.animation_data.action.frame_range[:] == (1, 25)
    scene.frame_set(25)
    wrist = walking(1).joint("hand.R") - walking(0).hips.xy.to_3d()
    assert (rig.pose.bones["hand.R"].head - wrist).length < 0.015


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "not a BVH"),
        (lambda text: text[:-2000], "damaged"),
        (lambda text: text.replace("Frames: 7", "Frames: 700"), "cut short"),
        (lambda text: text.replace("0.0333333", "0"), "frame time"),
        (lambda text: text.replace("0.0333333", "9999"), "longer than"),
        (lambda text: text.replace("Xrotation", "Xscale"), "channel"),
        (lambda text: text.replace("LeftFoot", "Paw"), "left foot"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, spoil, cause):
    path = write_bvh(tmp_path / "clip.bvh", walking, seconds=0.2)
    path.write_text(spoil(path.read_text()))
    with pytest.raises(UserError, match=cause):
        clip_poses(read_bvh(path), 24)
