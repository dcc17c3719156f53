"""Bakes that no longer fit the shot, and gaps in image sequences."""

import bpy
import pytest
from simulated import height_on

from rushing_place.headless.render import _save_fixed
from rushing_place.scene.film.check import find_problems, find_stale
from rushing_place.scene.film.simulation_baking import bake_simulations


def stale(scene):
    objects, frame = set(bpy.data.objects), scene.frame_current
    texts = [each.text for each in find_stale(scene, simulates=True)]
    assert set(bpy.data.objects) == objects and scene.frame_current == frame
    return " ".join(texts)


@pytest.fixture
def cube(scene):
    scene.frame_end = 6
    return scene.objects["Cube"]


def baked(scene, cube, kind="CLOTH"):
    modifier = cube.modifiers.new(kind, kind)
    modifier.point_cache.frame_end = 6
    bake_simulations(scene)
    assert stale(scene) == "" and modifier.point_cache.is_baked
    return modifier


@pytest.mark.parametrize("kind", ["CLOTH", "SOFT_BODY"])
def test_a_bake_from_before_an_edit_is_found_and_left_as_it_is(scene, cube, kind):
    modifier = baked(scene, cube, kind)
    modifier.settings.effector_weights.gravity = 0.5
    assert "older than its settings" in stale(scene)
    modifier.settings.effector_weights.gravity = 1
    assert stale(scene) == ""
    cube.data.vertices[0].co.z += 0.3
    assert "older than its settings or its mesh" in stale(scene)
    assert find_problems(scene) == []


def test_a_bake_that_ends_in_view_before_the_shot_is_found(scene, cube):
    baked(scene, cube)
    scene.frame_end = 9
    assert "ends at frame 6, and the shot at 9" in stale(scene)
    scene.camera.rotation_euler.z += 3
    assert stale(scene) == ""


def test_a_lost_file_of_a_bake_is_found(scene, cube, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    cache = cube.modifiers.new("Cloth", "CLOTH").point_cache
    cache.frame_end, cache.use_disk_cache = 6, True
    with bpy.context.temp_override(point_cache=cache):
        bpy.ops.ptcache.bake(bake=True)
    assert stale(scene) == ""
    next(tmp_path.glob("blendcache_shot/*_000004_*")).unlink()
    assert "lacks frame 4" in stale(scene)


def test_our_own_cloth_knows_when_its_values_have_changed(scene, cube):
    bpy.ops.rushing_place.add_ribbons()
    assert stale(scene) == ""
    next(each for each in scene.objects if "rp_flutter" in each)["rp_flutter"] = 2.0
    assert "older than its values" in stale(scene)


def test_a_gap_in_a_sequence_counts_only_where_the_shot_shows_it(scene, cube, tmp_path):
    image = bpy.data.images.new("Plate", 2, 2)
    for number in (11, 12, 14, 15):
        image.save(filepath=str(tmp_path / f"plate.{number:03}.png"))
    tree = cube.active_material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(str(tmp_path / "plate.011.png"))
    node.image.source = "SEQUENCE"
    node.image_user.frame_duration, node.image_user.frame_offset = 5, 10
    assert find_problems(scene) == []
    tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    assert [each.subject for each in find_problems(scene)] == ["plate.013.png"]
    node.image_user.frame_start = 5
    assert find_problems(scene) == []
    node.image_user.frame_start, node.image_user.frame_offset = 1, 13
    assert find_problems(scene) == [] and "plate.016.png and 2 more" in stale(scene)


def test_a_fixed_copy_takes_a_bake_on_disk_with_it(scene, cube, tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    cube.modifiers.new("Finer", "SUBSURF")
    cache = cube.modifiers.new("Cloth", "CLOTH").point_cache
    cache.name, cache.frame_end, cache.use_disk_cache = "sheet", 6, True
    with bpy.context.temp_override(point_cache=cache):
        bpy.ops.ptcache.bake(bake=True)
    fallen = height_on(scene, 6)
    assert "'Finer'" in stale(scene) and fallen < -0.1
    scene.gravity.z = 0  # So a new bake would not fall.
    _save_fixed(scene, tmp_path / "fixed.blend", allow_scripts=False)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "fixed.blend"))
    assert height_on(bpy.context.scene, 6) == pytest.approx(fallen)
    assert [len(list(each.iterdir())) for each in tmp_path.glob("blendcache_*")] == [6, 6]
