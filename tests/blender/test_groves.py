"""Scattering trees over a ground."""

import bpy
import numpy as np
import pytest
from trees import cards, changed, planted, warnings, wood

from rushing_place.blender import originals
from rushing_place.blender.inputs import field_named, write_inputs
from rushing_place.scene.trees.groves import scatter_trees
from rushing_place.scene.trees.planting import modifier_of
from rushing_place.ui.trees.hooks import VARIANTS

ops = bpy.ops.rushing_place


def test_a_grove_is_a_few_meshes_standing_apart_on_the_ground():
    sources = [planted("pine", dabs=2), planted("birch", dabs=2)]
    bpy.ops.mesh.primitive_plane_add(size=60, location=(5, 0, 2), rotation=(0.2, 0, 0))
    for source in sources:
        source.select_set(True)
    ops.scatter_trees(count=40, variants=2)
    grove = bpy.context.object
    found = cards(grove)
    places, sizes = found[:, 3], np.linalg.norm(found[:, 2], axis=1)
    assert len(places) == 40 and np.ptp(sizes) > 0.3 and not warnings(grove)
    assert places[:, 2] == pytest.approx(2 + places[:, 1] * np.tan(0.2), abs=1e-3)
    assert np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1].min() >= 3
    drawn = [
        each.object.data.as_pointer()
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance and each.parent.original == grove and each.object.type == "MESH"
    ]
    assert len(drawn) == 40 and len(set(drawn)) == 4
    assert len(cards(changed(grove, count=10**9, spacing=0))) == 100_000
    assert warnings(grove) == ["A grove stops at 100,000 trees"]


def test_a_preset_is_scattered_with_no_tree_left_over_and_a_grove_is_no_ground():
    bpy.ops.mesh.primitive_plane_add(size=4)
    ops.scatter_trees(preset="winter", variants=1)
    assert warnings(bpy.context.object) == ["There is room for fewer trees than Count"]
    with pytest.raises(RuntimeError, match="Select a mesh"):
        ops.scatter_trees()
    assert sum(bool(modifier_of(each)) for each in bpy.data.objects) == 1


def grove_on(ground, **values):
    trees = [planted("winter", levels=0, density=0)]
    return changed(scatter_trees(bpy.context.collection, ground, trees, variants=1), **values)


def test_the_layout_is_the_same_at_any_level_of_subdivision():
    bpy.ops.mesh.primitive_grid_add(size=60, x_subdivisions=12, y_subdivisions=12)
    ground = bpy.context.object
    for vertex in ground.data.vertices:
        vertex.co.z = np.sin(vertex.co.x / 7) + np.cos(vertex.co.y / 9)
    smoothing = ground.modifiers.new("Subdivision", "SUBSURF")
    grove = grove_on(ground)
    coarse = cards(grove)
    smoothing.levels = 3
    assert len(coarse) == 30 and cards(grove) == pytest.approx(coarse, abs=0.1)


@pytest.mark.parametrize("lying", [(0, 0, 0), (np.pi / 2, 0, 0), (np.pi, 0, 0)])
def test_trees_stand_on_top_of_a_slab_however_it_lies_and_turn_with_it(lying):
    sides = (40, 1, 40) if lying[0] == np.pi / 2 else (40, 40, 1)
    bpy.ops.mesh.primitive_cube_add(size=1, rotation=lying, scale=sides)
    ground = bpy.context.object
    grove = grove_on(ground, count=12)
    x, y, z = cards(grove)[:, 3].T
    assert z == pytest.approx([0.5] * 12, abs=1e-3)
    ground.rotation_euler.z = np.pi / 2
    assert cards(grove)[:, 3] == pytest.approx(np.c_[-y, x, z], abs=1e-2)


def test_a_narrow_road_across_its_box_gets_the_whole_count():
    bpy.ops.mesh.primitive_plane_add(size=1, rotation=(0, 0, np.pi / 4))
    bpy.context.object.scale = 400, 4, 1
    bpy.ops.object.transform_apply()
    assert len(cards(grove_on(bpy.context.object))) == 30


def test_selected_meshes_and_instances_share_the_count_by_area(scene):
    bpy.ops.mesh.primitive_plane_add(size=20)
    tile = bpy.context.object
    bpy.data.collections.new("Kit").objects.link(tile)
    bpy.ops.object.collection_instance_add(collection="Kit", location=(100, 0, 0))
    bpy.context.object.scale = 2, 2, 2
    tile.select_set(True)
    ops.scatter_trees(preset="winter", count=20, variants=1)
    places = np.concatenate([cards(each) for each in scene.objects if modifier_of(each, "grove")])
    assert sorted(places[:, 3, 0] > 50) == [False] * 4 + [True] * 16


def test_a_tree_on_a_tilted_curve_grows_upwards_and_is_planted_by_its_root():
    bpy.ops.curve.primitive_bezier_curve_add(rotation=(0, -np.pi / 2, 0), location=(9, 0, 3))
    curve = bpy.context.object
    curve.scale = 3, 3, 3
    ops.add_tree(preset="willow")
    drawn = [(curve.matrix_world @ each.co)[:] for each in curve.data.splines[0].bezier_points]
    assert np.array(drawn) == pytest.approx(np.array([(9, 0, 0), (9, 0, 6)]), abs=1e-4)
    lengths = cards(curve)[:, 1] @ np.array(curve.matrix_world.to_3x3()).T
    assert np.median(np.abs(lengths[:, 2]) / np.linalg.norm(lengths, axis=1)) > 0.9

    bpy.ops.mesh.primitive_plane_add(size=20)
    scatter_trees(bpy.context.collection, bpy.context.object, [changed(curve, leaves=False)], 1, 1)
    nursery = bpy.data.collections["Grove Variants"]
    nursery.hide_viewport = False
    heights = wood(nursery.objects[0])[:, 2] * nursery.objects[0].scale.z
    # Its flared foot leans, and so dips into the ground.
    assert -1 < heights.min() < 0 and heights.max() > 5.5


def test_a_flattened_ground_has_trees_and_most_stay_when_a_corner_is_pulled_out():
    bpy.ops.mesh.primitive_grid_add(size=40, location=(0, 0, 3))
    ground = bpy.context.object
    ground.scale.z = 0
    grove = grove_on(ground)
    before = cards(grove)[:, 3]
    ground.data.vertices[0].co.x -= 10
    moves = np.linalg.norm(cards(grove)[:, None, 3] - before, axis=2).min(axis=0)
    assert len(before) == 30 and (moves < 1e-3).sum() >= 27


def small_grove():
    bpy.data.objects["Cube"].scale = 10, 10, 1
    ops.scatter_trees(preset="winter", count=1, variants=2)
    return bpy.context.object


def test_variants_go_with_the_last_grove_that_was_made_with_them(scene):
    grove = small_grove()
    scene.collection.objects.link(copy := grove.copy())
    write_inputs(copy.modifiers[0], {"trees": None})
    bpy.data.objects.remove(grove)
    VARIANTS.run()
    assert len(bpy.data.collections["Grove Variants"].objects) == 2
    bpy.data.objects.remove(copy)
    VARIANTS.run()
    assert bpy.data.objects.keys() == ["Camera", "Cube", "Light"]
    assert bpy.data.collections.keys() == ["Collection"] and not bpy.data.curves


def test_variants_that_the_user_has_a_use_for_stay(scene):
    small_grove()
    nursery = bpy.data.collections["Grove Variants"]
    nursery.objects.link(own := bpy.data.objects.new("Own", None))
    bpy.ops.object.delete()
    VARIANTS.run()
    assert len(nursery.objects) == 3
    bpy.data.objects.remove(own)
    scene.collection.objects.link(nursery.objects[0])
    VARIANTS.run()
    assert len(scene.objects) == len(bpy.data.objects) == 4


def test_variants_that_were_edited_stay(scene):
    grove, nursery = small_grove(), bpy.data.collections["Grove Variants"]
    tree, light = nursery.objects[0], scene.objects["Light"]
    bpy.data.objects.remove(grove)
    tip = tree.data.splines[0].bezier_points[-1]
    seed = field_named(tree.modifiers[0], "seed")
    edits = (
        (*seed, 77),
        (tip, "radius", 3),
        (nursery, "hide_render", False),
        (light, "parent", tree),
    )
    for owner, name, value in edits:
        with originals.changed(owner, **{name: value}):
            VARIANTS.run()
            assert len(bpy.data.objects) == 5
    nursery.objects.link(tree.copy())
    VARIANTS.run()
    assert len(bpy.data.objects) == 6


def test_variants_that_are_duplicated_or_appended_without_a_grove_stay(scene, tmp_path):
    small_grove()
    scene.collection.children.link(bpy.data.collections["Grove Variants"].copy())
    bpy.ops.wm.save_as_mainfile(filepath=str(path := tmp_path / "wood.blend"), copy=True)
    bpy.ops.wm.append(directory=f"{path}/Collection/", filename="Grove Variants")
    VARIANTS.run()
    assert len(bpy.data.collections) == 4
    bpy.ops.wm.open_mainfile(filepath=str(path))
    bpy.data.objects.remove(bpy.data.objects["Grove"])
    VARIANTS.run()
    assert bpy.data.collections.keys() == ["Collection", "Grove Variants.001"]


@pytest.mark.undo
def test_undo_brings_a_groves_variants_back(scene):
    grove = small_grove()
    grove.users_collection[0].objects.unlink(grove)
    scene.collection.objects.link(grove)
    bpy.context.view_layer.update()
    grove.select_set(True)
    bpy.ops.ed.undo_push()
    bpy.ops.object.delete("EXEC_DEFAULT", True)
    VARIANTS.run()
    for _ in range(2):
        assert len(bpy.data.objects) == 3
        bpy.ops.ed.undo()
        assert len(bpy.context.scene.objects) == 6 and len(cards(bpy.data.objects["Grove"])) == 1
        bpy.ops.ed.redo()
