"""Passes move with the picture where the user's distortion comes before a look."""

import bpy
import numpy as np
import pytest
from pass_stage import card, daylit, rendered

from rushing_place.blender.links import relink, source_of
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.masks import matte_for
from rushing_place.scene.compositing.mattes import store_chosen
from rushing_place.scene.compositing.misreadings import misreadings
from rushing_place.scene.compositing.scene_trees import HAS_STACK
from rushing_place.scene.compositing.stack import effect_nodes, refresh_passes
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.ui.common.upkeep import prepare_for_use
from scripts.testbed.rendering import new_tree, render

OUTLINED = Look.of(Step.of("outline", width=32))


@pytest.fixture
def output(scene):
    daylit(scene, (48, 32))
    card(-1, 0.5)
    tree, socket = new_tree(scene)
    relink(TreeBuilder(tree).add("CompositorNodeRLayers").outputs[0], socket)
    return socket


def appended(output, kind, wires=None, **options):
    builder = TreeBuilder(output.id_data)
    node = builder.add(f"CompositorNode{kind}", {0: source_of(output), **(wires or {})}, **options)
    relink(node.outputs[0], output)
    return node


def graded(output):
    """A look cannot go before this."""
    appended(output, "Exposure")


def grouped(output, is_fed, kind="Float"):
    inner = bpy.data.node_groups.new("Shake", "CompositorNodeTree")
    for side in ("INPUT", "OUTPUT"):
        inner.interface.new_socket("Image", in_out=side, socket_type="NodeSocketColor")
    inner.interface.new_socket("Shift", socket_type=f"NodeSocket{kind}")
    builder = TreeBuilder(inner)
    picture, shift = builder.add("NodeGroupInput").outputs[:2]
    shift = builder.math("ADD", shift, 0) if is_fed else shift
    node = builder.add("CompositorNodeTranslate", {0: picture, "X": shift}, label="Inner")
    builder.add("NodeGroupOutput", {0: node.outputs[0]})
    appended(output, "Group", {"Shift": 12}, node_tree=inner)


def ink_of(scene):
    picture = render(scene)
    return (picture[..., :3].max(axis=2) < 60) & (picture[..., 3] > 200)


def shifted(picture, columns):
    return np.roll(picture, columns, axis=1)


@pytest.mark.parametrize("look", [OUTLINED, load_look("comic").with_settings(["outline.width=32"])])
def test_lines_are_flipped_and_moved_with_the_picture(scene, output, look):
    apply_look(scene, look)
    whole = ink_of(scene)
    assert 40 < whole.sum() < 200
    remove_look(scene)
    appended(output, "Flip", {"Flip X": True})
    appended(output, "Translate", {"X": -5, "Extension X": "Extend"})
    graded(output)
    nodes = set(output.id_data.nodes)
    apply_look(scene, look)
    expected, found = shifted(whole[:, ::-1], -5), ink_of(scene)
    for one, other in ((found, expected), (expected, found)):  # A thin line lies to one side.
        assert (one & ~(other | shifted(other, 1) | shifted(other, -1))).sum() <= 4
    assert misreadings(scene) == []
    remove_look(scene)
    assert set(output.id_data.nodes) == nodes


def test_depth_is_the_cards_where_a_lens_has_put_it_and_sky_where_it_left_nothing(scene, output):
    lens = appended(output, "Lensdist", {"Distortion": 0.5, "Dispersion": 0.2, "Jitter": True})
    [depth] = rendered(scene, "depth")
    lens.inputs["Dispersion"].default_value, lens.inputs["Jitter"].default_value = 0, False
    scene.render.film_transparent = True
    is_card, is_near = render(scene)[..., 3] > 127, depth[..., 0] < 20
    assert is_card.sum() > 100 and (is_card != is_near).sum() < 20
    assert depth[is_near] == pytest.approx(10, abs=0.01) and depth[~is_near].min() > 1e9


def test_passes_follow_edits_and_keys(scene, output):
    apply_look(scene, OUTLINED)
    whole = ink_of(scene)
    remove_look(scene)
    node = appended(output, "Translate", {"Extension X": "Extend"})
    apply_look(scene, OUTLINED)
    prepare_for_use()
    for frame, shift in ((9, 16), (1, 8)):
        node.inputs["X"].default_value = shift
        node.inputs["X"].keyframe_insert("default_value", frame=frame)
    bpy.context.view_layer.update()
    for frame, shift in ((1, 8), (9, 16)):
        scene.frame_set(frame)
        assert np.array_equal(ink_of(scene), shifted(whole, shift))
    node.mute = True
    bpy.context.view_layer.update()
    assert np.array_equal(ink_of(scene), whole)
    remove_look(scene)
    [curve] = output.id_data.animation_data.action.layers[0].strips[0].channelbags[0].fcurves
    assert node.name in curve.data_path


def test_a_keyed_corner_is_followed_on_both_axes(scene, output):
    pin = appended(output, "CornerPin")
    corner = pin.inputs["Upper Left"]
    for frame, place in ((9, (0.3, 0.6)), (1, (0, 1))):
        corner.default_value = place
        corner.keyframe_insert("default_value", frame=frame)
    apply_look(scene, OUTLINED)
    scene.frame_set(9)
    keyed = render(scene)
    remove_look(scene)
    output.id_data.animation_data_clear()
    apply_look(scene, OUTLINED)
    assert corner.default_value[:] == pytest.approx((0.3, 0.6))
    assert np.array_equal(render(scene), keyed)


@pytest.mark.parametrize("way", ["fed", "grouped", "fed in a group", "converted"])
def test_a_distortion_is_followed_unless_another_tree_works_it_out(scene, output, way):
    apply_look(scene, OUTLINED)
    whole = ink_of(scene)
    remove_look(scene)
    if way == "fed":
        appended(output, "Translate", {"X": TreeBuilder(output.id_data).math("ADD", 12, 0)})
    else:
        grouped(output, "fed" in way, "Int" if way == "converted" else "Float")
    apply_look(scene, OUTLINED)
    is_followed = way == "grouped" or (way == "fed" and not HAS_STACK)
    assert np.array_equal(ink_of(scene)[:, 14:], shifted(whole, 12)[:, 14:]) == is_followed
    assert len(misreadings(scene)) == (not is_followed)


def test_a_moved_copy_that_is_mixed_in_moves_no_line(scene, output):
    apply_look(scene, OUTLINED)
    whole = ink_of(scene)
    remove_look(scene)
    picture = source_of(output)
    appended(output, "Translate", {"X": 12})
    appended(output, "AlphaOver", {"Foreground": picture})
    apply_look(scene, OUTLINED)
    assert np.array_equal(ink_of(scene), whole)


@pytest.mark.parametrize("joined", ["by a switch", "with a pass"])
def test_the_branch_that_holds_the_picture_decides(scene, output, joined):
    apply_look(scene, OUTLINED)
    whole = ink_of(scene)
    remove_look(scene)
    layers, builder = source_of(output).node, TreeBuilder(output.id_data)
    moved = appended(output, "Translate", {"X": 12, "Extension X": "Extend"}).outputs[0]
    if joined == "by a switch":
        node = builder.add("CompositorNodeSwitch", {0: True, 1: layers.outputs[0], 2: moved})
    else:
        scene.view_layers[0].use_pass_emit = True
        wires = {6: moved, 7: layers.outputs["Emission"]}
        node = builder.add("ShaderNodeMix", wires, data_type="RGBA", blend_type="ADD")
    relink(next(each for each in node.outputs if each.enabled), output)
    apply_look(scene, OUTLINED)
    assert np.array_equal(ink_of(scene), shifted(whole, 12))


def test_a_driver_that_is_pointed_elsewhere_is_followed(scene, output):
    apply_look(scene, OUTLINED)
    whole = ink_of(scene)
    remove_look(scene)
    shift = appended(output, "Translate", {"Extension X": "Extend"}).inputs["X"]
    driver = shift.driver_add("default_value").driver
    driver.type, target = "SUM", driver.variables.new().targets[0]
    target.id, target.data_path = scene.camera, "pass_index"
    apply_look(scene, OUTLINED)
    prepare_for_use()
    target.id, bpy.context.object.pass_index = bpy.context.object, 12
    prepare_for_use()
    assert np.array_equal(ink_of(scene), shifted(whole, 12))


def test_a_mask_moves_too_and_keeps_its_one_matte(scene, output):
    appended(output, "Translate", {"X": 12, "Extension X": "Extend"})
    plain = render(scene).astype(int)
    apply_look(scene, Look.of(Step.of("two_tone", masked=True)))
    node = effect_nodes(scene)[1]
    store_chosen(node, [bpy.context.object])
    refresh_passes(scene)
    nodes = set(node.id_data.nodes)
    assert matte_for(scene, node) == source_of(node.inputs["Mask"])
    assert set(node.id_data.nodes) == nodes
    columns = np.flatnonzero(abs(render(scene) - plain)[12].max(axis=1) > 12)
    assert (columns[0], columns[-1]) == pytest.approx((20, 35), abs=1)
