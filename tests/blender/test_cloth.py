"""Paper and ribbons are baked into the file, and stay whole and where they belong."""

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree

import rushing_place
from rushing_place.blender.inputs import write_inputs
from rushing_place.errors import UserError
from rushing_place.scene.cloth.baking import PINS, needs_baking
from rushing_place.scene.cloth.paper import add_paper
from rushing_place.scene.cloth.ribbons import add_ribbons
from rushing_place.scene.people.gestures import hanging, standing
from rushing_place.scene.people.keying import key_poses
from rushing_place.scene.people.mannequin import add_mannequin


@pytest.fixture(autouse=True)
def short_shot(scene):
    scene.frame_end = 20


def points(obj, frame):
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return np.array([obj.matrix_world @ vertex.co for vertex in mesh.vertices]).reshape(-1, 3)


def edge_lengths(obj, positions):
    ends = np.array([edge.vertices[:] for edge in obj.data.edges])
    return np.linalg.norm(positions[ends[:, 0]] - positions[ends[:, 1]], axis=1)


def test_baked_frames_come_in_any_order_from_the_saved_file_alone(scene, tmp_path):
    before = set(bpy.data.objects)
    bpy.ops.rushing_place.add_ribbons(count=1)
    bpy.ops.rushing_place.add_paper(count=3)
    cloths = set(bpy.data.objects) - before
    assert {each.name for each in cloths} == {"Paper", "Ribbons"}
    assert len(bpy.data.scenes) == 1
    assert not scene.objects["Cube"].modifiers
    in_order = {each.name: [points(each, frame) for frame in range(1, 21)] for each in cloths}
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "cloth.blend"))
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "cloth.blend"), use_scripts=False)
    assert [path.name for path in tmp_path.iterdir()] == ["cloth.blend"]
    for name, frames in in_order.items():
        assert np.abs(frames[-1] - frames[0]).max() > 0.02, name
        for frame in (17, 2, 20, 9):
            assert (points(bpy.data.objects[name], frame) == frames[frame - 1]).all(), name


@pytest.mark.parametrize("start", [0, 1, 10, 1001])
def test_paper_flies_smoothly_from_the_first_frame_to_the_last(scene, start):
    scene.frame_start, scene.frame_end = start, start + 12
    paper = add_paper(scene, scene.collection, 4, location=(5, 0, 0))
    # Motion blur looks a quarter of a frame each way.
    flight = np.array(
        [points(paper, at) for at in np.arange(max(0, start - 0.25), start + 12.3, 0.25)]
    )
    assert np.linalg.norm(np.diff(flight, axis=0), axis=2).max() < 0.15
    assert np.linalg.norm(flight[-1] - flight[0], axis=1).mean() > 0.2
    assert np.linalg.norm(flight[..., :2] - (5, 0), axis=2).max() < 2.3
    assert flight[..., 2].min() > 0


def test_a_pile_lies_still_until_it_lifts_off(scene):
    paper = add_paper(scene, scene.collection, 4, from_a_pile=True, lift_off=5, duration=2)
    assert np.abs(points(paper, 5) - points(paper, 1)).max() < 1e-5
    assert points(paper, 5)[:, 2].max() < 0.01
    assert points(paper, 20)[:, 2].mean() > 0.3


def test_a_change_is_noticed_and_baking_again_follows_it(scene):
    paper = add_paper(scene, scene.collection, 2)
    before = points(paper, 9)
    assert not needs_baking(scene, paper)
    paper.location.x += 10
    assert needs_baking(scene, paper)
    bpy.ops.rushing_place.bake_cloth()
    assert not needs_baking(scene, paper)
    assert (points(paper, 9) - before)[:, 0].mean() == pytest.approx(10, abs=0.3)


def test_a_bake_serves_any_part_of_its_frames_and_no_others(scene):
    paper = add_paper(scene, scene.collection, 1)
    last = scene.frame_end
    scene.frame_start, scene.frame_end = 5, last - 5
    assert not needs_baking(scene, paper)
    scene.frame_end = last + 1
    assert needs_baking(scene, paper)


def test_ribbons_stay_whole_and_on_a_figure_that_is_lifted_and_spun(scene):
    rig = add_mannequin(scene.collection)
    key_poses(rig, {1: standing(), 20: hanging()})
    for frame, share in ((1, 0), (20, 1)):
        rig.location.z, rig.rotation_euler.z = share, 3 * share
        rig.keyframe_insert("location", frame=frame)
        rig.keyframe_insert("rotation_euler", frame=frame)
    body = rig.children[0]
    ribbons = add_ribbons(scene, body)
    ribbons.modifiers["Smooth"].show_viewport = False
    pins = ribbons.vertex_groups[PINS].index
    vertices = ribbons.data.vertices
    is_coil = np.array([any(g.group == pins and g.weight == 1 for g in v.groups) for v in vertices])
    rest = edge_lengths(ribbons, np.array([vertex.co for vertex in vertices]))
    for frame in (1, 10, 20):
        skin = BVHTree.FromPolygons(
            points(body, frame), [face.vertices for face in body.data.polygons]
        )
        now = points(ribbons, frame)
        gaps = np.array([skin.find_nearest(point)[3] for point in now])
        assert np.percentile(gaps[is_coil], 95) < 0.04
        assert 0.4 < gaps.max() < 1.5
        assert np.percentile(edge_lengths(ribbons, now) / rest, 99) < 1.6
    assert not needs_baking(scene, ribbons)
    for wrap in (0.5, 0):
        write_inputs(ribbons.modifiers["Winding"], {"wrap": wrap})
        assert len(points(ribbons, 20)) / len(now) == pytest.approx(wrap, abs=0.02)
    key_poses(rig, {10: standing()})
    assert needs_baking(scene, ribbons)


def test_what_cannot_be_baked_adds_nothing(scene):
    before = set(bpy.data.objects)
    with pytest.raises(UserError, match="no solid mesh"):
        add_ribbons(scene, scene.camera)
    scene.frame_end = 100_000
    with pytest.raises(UserError, match="5000 frames"):
        add_paper(scene, scene.collection)
    assert set(bpy.data.objects) == before


def test_asking_whether_something_else_needs_baking_is_refused(scene):
    with pytest.raises(UserError, match="neither flying paper nor ribbons"):
        needs_baking(scene, add_mannequin(scene.collection))
