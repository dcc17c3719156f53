"""Passes follow menus and collections that are changed directly, as the sidebar changes them."""

import bpy
import pytest

import rushing_place
from rushing_place.scene.compositing.rest_layer import rest_layers
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.library import appending_in_parts, drop_unused_groups
from scripts.testbed.rendering import render, set_engine, set_size


@pytest.fixture
def anchor(scene):
    bpy.ops.rushing_place.apply_look(preset="halftone")
    return effect_nodes(scene)[1].inputs["Anchor"]


def test_the_extra_layer_follows_the_menu_and_the_collections(scene, anchor):
    layer = bpy.context.view_layer
    anchor.default_value = "Surface"
    layer.update()
    assert anchor.node.inputs["Rest"].is_linked
    for excluded in (True, False):
        layer.layer_collection.children[0].exclude = excluded
        layer.update()
        assert rest_layers(scene)[0].layer_collection.children[0].exclude == excluded
    anchor.default_value = "Screen"
    layer.update()
    assert len(scene.view_layers) == 1


def test_a_scene_that_is_not_active_is_ready_when_rendered_or_saved(scene, anchor, tmp_path):
    set_size(scene, 64, 36)
    set_engine(scene, "CYCLES", 1)
    other = bpy.data.scenes.new("Other")
    with bpy.context.temp_override(scene=other, view_layer=other.view_layers[0]):
        anchor.default_value = "Surface"
        first = render(scene)
        assert rest_layers(scene) and (first == render(scene)).all()
        anchor.default_value = "Screen"
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"), copy=True)
        assert not rest_layers(scene)


def test_a_link_made_by_hand_outlasts_other_changes(scene):
    bpy.ops.rushing_place.apply_look(preset="two-tone")
    tree, depth = scene.compositing_node_group, effect_nodes(scene)[1].inputs["Depth"]
    theirs = tree.nodes.new("ShaderNodeValue")
    tree.links.new(theirs.outputs[0], depth)
    depth.node.inputs["Split"].default_value = 0.4
    bpy.context.view_layer.update()
    assert depth.links[0].from_node == theirs


def test_disabling_leaves_no_handler(scene, anchor):
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    lists = [getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)]
    handlers = [each for held in lists if isinstance(held, list) for each in held]
    assert not [each for each in handlers if "rushing_place" in each.__module__]


@pytest.mark.undo
def test_a_layer_that_came_between_steps_can_be_undone(scene, anchor):
    def has_layer_after(step):
        step()
        bpy.context.view_layer.update()
        return bool(rest_layers(bpy.context.scene))

    bpy.context.view_layer.update()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo_push()
    anchor.default_value = "Surface"
    assert has_layer_after(bpy.ops.ed.undo_push)
    assert not has_layer_after(bpy.ops.ed.undo)
    assert has_layer_after(bpy.ops.ed.redo)


@pytest.mark.undo
@pytest.mark.parametrize("is_recorded", [False, True])
def test_undo_is_safe_after_upkeep_has_appended_groups(scene, is_recorded):
    def has_haze():
        bpy.context.view_layer.update()
        haze = effect_nodes(bpy.context.scene)[-1].inputs["Haze"]
        return haze.is_linked and haze.links[0].from_node.node_tree.name.startswith("RP Haze")

    with appending_in_parts():
        bpy.ops.rushing_place.apply_look(preset="lines")
        drop_unused_groups()  # As saving and opening again does.
        assert not has_haze()
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo_push()
        bpy.ops.object.quick_smoke("EXEC_DEFAULT", True)
        assert has_haze()
        if is_recorded:
            for _ in range(2):
                bpy.ops.ed.undo_push()
            for _ in range(2):
                bpy.ops.ed.undo()
                assert has_haze()
        bpy.ops.ed.undo()
        assert not has_haze()
        bpy.ops.ed.redo()
        assert has_haze()
