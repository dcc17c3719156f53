"""Adding, scattering, saving and exporting trees."""

import bpy
import numpy as np
import pytest
from trees import cards, changed, warnings, wood

from rushing_place.blender.inputs import field_named, read_inputs
from rushing_place.preset_files import shipped
from rushing_place.scene.trees.planting import modifier_of
from rushing_place.ui.trees.presets import TREES

ops = bpy.ops.rushing_place


def active_tree(preset="oak"):
    ops.add_tree(preset=preset)
    return bpy.context.object


def test_the_species_have_their_own_outlines_and_keep_their_cards_as_instances():
    slimness, hang = {}, {}
    for name in shipped("trees"):
        tree = active_tree(name)
        found = cards(tree)
        assert tree.data.splines[0].type == "BEZIER" and len(found) > 1000 and not warnings(tree)
        width, _, height = np.ptp(found[:, 3], axis=0)
        slimness[name] = height / width
        hang[name] = np.median(np.abs(found[:, 1, 2]) / np.linalg.norm(found[:, 1], axis=1))
    assert (
        min(slimness["birch"], slimness["pine"]) > 1.2 > max(slimness["oak"], slimness["blossom"])
    )
    assert hang["willow"] > 0.9 and hang["pine"] < 0.6
    assert sum(bool(modifier_of(each)) for each in bpy.data.objects) == len(slimness)
    assert len(bpy.data.images) <= 6 and not bpy.data.libraries


def test_a_selected_curve_becomes_a_tree_in_proportion_and_can_change_species():
    bpy.ops.curve.primitive_bezier_curve_add()
    curve, count = bpy.context.object, len(bpy.data.objects)
    ops.add_tree(preset="winter")
    assert len(bpy.data.objects) == count
    values = read_inputs(modifier_of(curve))
    assert not values["leaves"] and 0.2 < values["max_scale"] < 0.3
    ops.change_species(preset="oak")
    assert read_inputs(modifier_of(curve))["leaves"] and len(curve.modifiers) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[values]\nlevels = 99", "levels"),
        ("[values]\nlevls = 1", "Did you mean 'levels'"),
        ("values = 3", "one \\[values\\] table"),
        ("[[spline]]\npoints = [[0, 0]]", "three numbers"),
        ("[[spline]]\npoints = []", "three numbers"),
        ("[[spline]]\npoints = [[0, 0, nan]]", "three numbers"),
    ],
)
def test_a_bad_preset_is_named_and_adds_nothing(tmp_path, text, words):
    (tmp_path / "bad.toml").write_text(f"format = 1\n{text}")
    with pytest.raises(RuntimeError, match=words):
        ops.add_tree(preset=str(tmp_path / "bad.toml"))
    assert len(bpy.data.objects) == 3 and not bpy.data.curves


def test_a_saved_preset_grows_the_same_tree_and_is_not_overwritten():
    tree = changed(active_tree("birch"), seed=5, leaf="#123456")
    tree.data.splines[0].bezier_points[1].radius = 2
    try:
        ops.save_tree_preset(name="Bouleau à moi")
        for name, words in [("bouleau à moi", "already"), ("Oak", "shipped"), ("a/b", "letters")]:
            with pytest.raises(RuntimeError, match=words):
                ops.save_tree_preset(name=name)
        again = active_tree("Bouleau à moi")
    finally:
        (TREES.own_folder() / "Bouleau à moi.toml").unlink()
    assert read_inputs(modifier_of(again)) == read_inputs(modifier_of(tree))
    assert wood(again) == pytest.approx(wood(tree), abs=1e-3)


def test_the_plain_mesh_holds_every_card_and_the_tree_is_kept():
    tree = active_tree()
    found, trunk = cards(tree), wood(tree)
    ops.make_tree_mesh()
    plain = bpy.context.object
    mesh = plain.data
    assert plain.type == "MESH" and not plain.modifiers and tree.hide_render
    assert len(mesh.vertices) == len(trunk) + 4 * len(found)
    assert [layer.name for layer in mesh.uv_layers] == ["UVMap"]
    assert {each.name for each in mesh.materials if each} == {"RP Bark Paint", "RP Leaf Paint"}
    assert mesh.has_custom_normals and mesh.color_attributes.active_color_name == "rp_colour"
    assert len(cards(tree)) == len(found)


def saved_image(path, pixels):
    image = bpy.data.images.new("Stroke", 8, 8, alpha=True)
    image.pixels.foreach_set(pixels.astype(np.float32).ravel())
    image.save(filepath=str(path))
    return str(path)


@pytest.mark.parametrize(
    ("ground", "stroke"),
    [((0, 0, 0, 1), (1, 1, 1, 1)), ((1, 1, 1, 1), (0, 0, 0, 1)), ((0, 0, 0, 0), (0, 0, 0, 1))],
)
def test_a_mask_is_read_however_it_was_painted_for_one_tree_alone(tmp_path, ground, stroke):
    other, tree = active_tree(), active_tree()
    pixels = np.full((8, 8, 4), ground)
    pixels[1:7, 3:5] = stroke

    def mask(obj):
        material = getattr(*field_named(modifier_of(obj), "leaf_paint"))
        return material.node_tree.nodes["Mask B"].image

    ops.load_tree_mask(part="leaf", slot="B", filepath=saved_image(tmp_path / "a.png", pixels))
    read = np.reshape(mask(tree).pixels[:], (8, 8, 4))[..., 0]
    assert read[1:7, 3:5].min() == 1 and read.sum() == 12 and mask(tree).packed_file
    assert mask(other).name == "RP Leaf B"
    with pytest.raises(RuntimeError, match="one tone"):
        ops.load_tree_mask(filepath=saved_image(tmp_path / "b.png", np.ones((8, 8, 4))))
    ops.load_tree_mask(part="leaf", slot="B")
    assert mask(tree) == mask(other)


@pytest.mark.parametrize("given", ["bevel", "extrusion", "fill", "subdivision"])
def test_a_curve_that_renders_as_a_mesh_grows_a_tree_all_the_same(scene, given):
    def grown():
        bpy.ops.rushing_place.add_tree(preset="winter")
        graph = bpy.context.evaluated_depsgraph_get()
        geometry = bpy.context.object.evaluated_get(graph).evaluated_geometry()
        return len(geometry.instances_pointcloud().points) if geometry.instance_references() else 0

    bpy.ops.curve.primitive_nurbs_path_add(rotation=(0, -1.5, 0))
    plain = grown()
    bpy.ops.curve.primitive_nurbs_path_add(rotation=(0, -1.5, 0))
    curve = bpy.context.object
    twin = curve.copy()
    if given == "subdivision":
        curve.modifiers.new("Smooth", "SUBSURF")
    elif given == "fill":
        curve.data.dimensions, curve.data.fill_mode = "2D", "BOTH"
    else:
        setattr(curve.data, "bevel_depth" if given == "bevel" else "extrude", 0.25)
    before = twin.data.bevel_depth, twin.data.extrude, twin.data.dimensions
    assert grown() == plain > 0 and not any(curve.rotation_euler)
    assert (twin.data.bevel_depth, twin.data.extrude, twin.data.dimensions) == before
