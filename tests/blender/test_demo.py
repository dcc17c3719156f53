"""The demo shot: its figures move like bodies, and the file stands alone."""

from itertools import combinations

import bpy
import numpy as np
import pytest
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from mathutils.bvhtree import BVHTree

import rushing_place
from rushing_place.demo import build_shot
from rushing_place.errors import UserError

MILLIMETRE = 0.001


@pytest.fixture(scope="module")
def saved_station(tmp_path_factory):
    build_shot("station")
    path = str(tmp_path_factory.mktemp("demo") / "station.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    return path


@pytest.fixture
def station(saved_station):
    bpy.ops.wm.open_mainfile(filepath=saved_station, use_scripts=False)
    return bpy.context.scene


def each_frame(scene, step=1):
    for frame in range(scene.frame_start, scene.frame_end + 1, step):
        scene.frame_set(frame)
        yield frame


def rigs(scene):
    return [obj for obj in scene.objects if obj.type == "ARMATURE"]


def world_points(obj):
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    points = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertices.foreach_get("co", points.ravel())
    matrix = np.array(obj.matrix_world)
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def surface(*objects):
    points, faces = [], []
    for obj in objects:
        obj.data.calc_loop_triangles()
        corners = np.empty((len(obj.data.loop_triangles), 3), np.int32)
        obj.data.loop_triangles.foreach_get("vertices", corners.ravel())
        faces += (corners + len(points)).tolist()
        points += world_points(obj).tolist()
    return BVHTree.FromPolygons(points, faces)


def joint(rig, bone):
    return rig.matrix_world @ rig.pose.bones[bone].head


def test_an_unknown_shot_is_refused_before_the_file_is_emptied():
    with pytest.raises(UserError, match="harbour"):
        build_shot("harbour")
    assert "Cube" in bpy.data.objects


def test_a_shot_replaces_the_file_and_keeps_the_extension():
    build_shot("station")
    assert "Cube" not in bpy.data.objects
    assert rushing_place.__name__ in bpy.context.preferences.addons


def test_planted_feet_do_not_slide(station):
    feet = [(rig, toe) for rig in rigs(station) for toe in ("toe.L", "toe.R")]
    tracks = np.array([[joint(*foot) for foot in feet] for _ in each_frame(station)])
    for foot, track in zip(feet, tracks.swapaxes(0, 1), strict=True):
        grounded = track[:, 2] < 0.1 * MILLIMETRE
        planted = grounded[:-1] & grounded[1:]
        assert planted.sum() >= 6, foot
        assert np.linalg.norm(np.diff(track, axis=0), axis=1)[planted].max() < MILLIMETRE, foot


def test_figures_stay_on_the_platform(station):
    platform = world_points(station.objects["Platform"])
    low, high = platform.min(axis=0), platform.max(axis=0)
    for frame in each_frame(station):
        for rig in rigs(station):
            points = np.concatenate([world_points(each) for each in rig.children])
            assert points[:, 2].min() > high[2] - 12 * MILLIMETRE, (rig.name, frame)
            assert (points[:, :2] > low[:2]).all(), (rig.name, frame)
            assert (points[:, :2] < high[:2]).all(), (rig.name, frame)


def test_figures_pass_through_neither_each_other_nor_the_furniture(station):
    furniture = surface(station.objects["Fittings"])
    for frame in each_frame(station, step=8):
        bodies = {rig.name: surface(*rig.children) for rig in rigs(station)}
        for (name, one), (other_name, other) in combinations(bodies.items(), 2):
            assert not one.overlap(other), (name, other_name, frame)
        assert not [name for name, body in bodies.items() if body.overlap(furniture)], frame


def test_the_camera_travels_and_keeps_the_lead_in_frame(station):
    path = []
    for frame in each_frame(station):
        path.append(station.camera.matrix_world.translation.copy())
        for bone in ("head", "hand.L", "hand.R", "foot.L", "foot.R"):
            x, y, depth = world_to_camera_view(
                station, station.camera, joint(station.objects["Lead"], bone)
            )
            assert 0 < x < 1 and 0 < y < 1 and depth > 0, (bone, frame)
    assert (path[-1] - path[0]).length > 2


def test_the_lead_looks_at_the_watch_midway(station):
    lead = station.objects["Lead"]

    def degrees_off_the_wrist(frame):
        station.frame_set(frame)
        head = lead.pose.bones["head"]
        gaze = (head.matrix @ head.bone.matrix_local.inverted()).to_3x3() @ Vector((0, -1, 0))
        return np.degrees(gaze.angle(lead.pose.bones["hand.R"].head - head.center))

    assert degrees_off_the_wrist(station.frame_end // 2) < 20
    assert degrees_off_the_wrist(station.frame_start) > 40


def test_motion_is_plain_keyframes(station):
    for obj in station.objects:
        assert not obj.constraints, obj.name
        assert not (obj.animation_data and obj.animation_data.drivers), obj.name
        assert {modifier.type for modifier in obj.modifiers} <= {"ARMATURE"}, obj.name


def test_a_frame_is_ink_and_paper_with_no_sampling_noise(station, tmp_path):
    station.render.resolution_percentage = 15
    station.frame_set(station.frame_end // 2)

    def render(seed):
        station.cycles.seed = seed
        station.render.filepath = str(tmp_path / f"{seed}.png")
        bpy.ops.render.render(write_still=True)
        return np.array(bpy.data.images.load(station.render.filepath).pixels[:])[::4]

    first, second = render(0), render(1)
    assert set(first) == {0, 1}
    assert 0.3 < first.mean() < 0.6
    assert (first != second).mean() < 0.005
