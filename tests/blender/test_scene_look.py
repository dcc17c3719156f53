"""Applying a look keeps the user's picture and work; removing it gives the scene back."""

import bpy
import numpy as np
import pytest
from pictures import colours, only, strongest_wave

from rushing_place.effects.look import Step
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.errors import UserError
from rushing_place.scene.compositing import stack
from rushing_place.scene.look import (
    apply_look,
    change_settings,
    exposure_socket,
    has_look,
    read_look,
    remove_look,
)
from scripts.testbed.rendering import image_node, new_tree, render, set_engine, set_size

UNCHANGED = only("levels")


@pytest.fixture(autouse=True)
def small(scene):
    set_size(scene, 64, 36)
    set_engine(scene, "CYCLES", 2)


def values_of(struct):
    plain = (bool, int, float, str)
    found = {each.identifier: getattr(struct, each.identifier) for each in struct.bl_rna.properties}
    return {name: value for name, value in found.items() if isinstance(value, plain)}


def snapshot():
    scene = bpy.context.scene
    tree = scene.compositing_node_group
    settings = [scene.render, scene.render.image_settings, scene.view_settings]
    return {
        "settings": [values_of(s) | {"filepath": ""} for s in (*settings, scene.display_settings)],
        "layers": [(values_of(layer), list(layer.keys())) for layer in scene.view_layers],
        "custom": sorted(set(scene.keys()) - {"cycles"}),
        "tree": tree and (tree.name, list(tree.keys()), tree.animation_data is None),
        "nodes": tree and sorted((node.name, node.location[:]) for node in tree.nodes),
        "links": tree and sorted((link.from_node.name, link.to_node.name) for link in tree.links),
        "blocks": sorted(
            block.name
            for block in (*bpy.data.node_groups, *bpy.data.actions, *bpy.data.images)
            if block.name != "Render Result"
        ),
    }


def inverting_tree(scene):
    tree, output = new_tree(scene)
    invert = tree.nodes.new("CompositorNodeInvert")
    tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs[0], invert.inputs["Color"])
    tree.links.new(invert.outputs[0], output)
    return tree


def key_exposure(scene):
    for frame, stops in ((1, -2), (9, 2)):
        scene.view_settings.exposure = stops
        scene.keyframe_insert("view_settings.exposure", frame=frame)


def push_exposure_to_a_strip(scene):
    key_exposure(scene)
    scene.frame_end, animation = 9, scene.animation_data
    animation.nla_tracks.new().strips.new("Fade", 3, animation.action)
    animation.action = None


def drive_exposure(scene):
    scene.driver_add("view_settings.exposure").driver.expression = "frame / 3"


def grade(scene):
    view = scene.view_settings
    view.view_transform, view.look = "Filmic", "High Contrast"
    view.exposure, view.gamma = 0.7, 1.3


def balance_and_bend(scene):
    view = scene.view_settings
    view.use_white_balance, view.white_balance_temperature, view.exposure = True, 3500, 1
    view.use_curve_mapping = True
    view.curve_mapping.curves[3].points.new(0.2, 0.5)
    view.curve_mapping.curves[0].points.new(0.5, 0.3)
    view.curve_mapping.update()


def share_the_tree(scene):
    bpy.data.scenes.new("Other").compositing_node_group = inverting_tree(scene)


def switch_the_tree_off(scene):
    inverting_tree(scene)
    scene.render.use_compositing = False


def use_another_display(scene):
    scene.display_settings.display_device = "Display P3"
    scene.view_settings.view_transform = "AgX"


def show_a_larger_picture(scene):
    tree, output = new_tree(scene)
    node = image_node(tree, np.random.default_rng(0).random((50, 100, 3)))
    node.image.pack()
    tree.links.new(node.outputs[0], output)


SCENES = [
    lambda scene: None,
    inverting_tree,
    key_exposure,
    push_exposure_to_a_strip,
    drive_exposure,
    grade,
    balance_and_bend,
    share_the_tree,
    switch_the_tree_off,
    use_another_display,
    show_a_larger_picture,
]


@pytest.mark.parametrize("prepare", SCENES)
def test_effects_see_the_picture_that_the_user_saw(scene, prepare):
    prepare(scene)
    scene.render.dither_intensity = 0
    scene.frame_set(7)
    before = render(scene).astype(int)
    scene.frame_set(1)
    apply_look(scene, UNCHANGED)
    scene.frame_set(7)
    assert np.abs(render(scene) - before).max() <= 1
    apply_look(scene, load_look("halftone"))
    assert colours(render(scene)) == {(0, 0, 0), (255, 255, 255)}


@pytest.mark.parametrize("prepare", SCENES)
def test_removing_restores_everything_after_saving_and_reopening(scene, prepare, tmp_path):
    prepare(scene)
    scene.frame_set(5)
    before, pixels = snapshot(), render(scene)
    apply_look(scene, load_look("x-ray"))
    apply_look(scene, load_look("rushing-place"))
    stack.effect_nodes(scene)[1].inputs["Density"].keyframe_insert("default_value")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    remove_look(bpy.context.scene)
    assert snapshot() == before
    assert np.array_equal(render(bpy.context.scene), pixels)


@pytest.mark.parametrize("shape", [(20, 20), (90, 200)])
def test_marks_are_sized_for_the_frame_whatever_the_size_of_the_picture(scene, shape):
    tree, output = new_tree(scene)
    tree.links.new(image_node(tree, np.full(shape, 0.2)).outputs[0], output)
    apply_look(scene, only("halftone", density=6, angle=0))
    cycles, _ = strongest_wave(render(scene)[9:27, 23:41, 0] > 127)
    assert cycles == 3


def test_a_second_look_replaces_the_first_but_keeps_exposure(scene):
    apply_look(scene, load_look("rushing-place"))
    exposure_socket(scene).default_value = 1.5
    apply_look(scene, load_look("halftone"))
    assert [step.effect.name for step in read_look(scene).steps] == ["levels", "halftone"]
    assert exposure_socket(scene).default_value == 1.5
    assert bpy.data.node_groups["RP Dither"].users == 0
    assert not any(".0" in group.name for group in bpy.data.node_groups)


@pytest.mark.undo
def test_changing_looks_can_be_undone_and_redone_many_times(scene):
    """Groups that came and went made Blender crash within a few rounds of this."""
    apply_look(scene, load_look("rushing-place"))
    bpy.ops.ed.undo_push()
    groups = set(bpy.data.node_groups.keys())
    for preset in [*shipped_looks()][1:] * 2:
        apply_look(bpy.context.scene, load_look(preset))
        bpy.ops.ed.undo_push()
        assert set(bpy.data.node_groups.keys()) == groups
        bpy.ops.ed.undo()
        assert read_look(bpy.context.scene) != load_look(preset)
        bpy.ops.ed.redo()
        assert read_look(bpy.context.scene) == load_look(preset)


@pytest.mark.parametrize("preset", shipped_looks())
def test_a_look_reads_back_as_it_was_applied(scene, preset):
    apply_look(scene, load_look(preset))
    assert read_look(scene) == load_look(preset)


def test_nodes_that_the_user_adds_under_a_look_survive_its_removal(scene):
    apply_look(scene, load_look("halftone"))
    scene.compositing_node_group.nodes.new("CompositorNodeBlur").name = "Mine"
    remove_look(scene)
    assert "Mine" in scene.compositing_node_group.nodes
    assert len(colours(render(scene))) > 2


def test_a_copied_scene_changes_its_look_alone(scene):
    apply_look(scene, load_look("halftone"))
    copy = scene.copy()
    remove_look(copy)
    assert (has_look(scene), has_look(copy)) == (True, False)
    assert [each.view_settings.view_transform for each in (scene, copy)] == ["Standard", "AgX"]


def test_a_look_with_deleted_nodes_is_mended_by_applying_again(scene):
    apply_look(scene, load_look("halftone"))
    expected = render(scene)
    scene.compositing_node_group.nodes.remove(scene.compositing_node_group.nodes["Exposure"])
    apply_look(scene, load_look("halftone"))
    assert np.array_equal(render(scene), expected)


def test_the_stack_can_be_added_to_reordered_muted_and_cut(scene):
    def names():
        return [step.effect.name for step in read_look(scene).steps[1:]]

    apply_look(scene, load_look("rushing-place"))
    stack.add_effect(scene, Step.of("halftone", ink="#ff0000", paper="#0000ff"))
    assert names() == ["dither", "halftone", "outline"]
    assert colours(render(scene)) == {(255, 0, 0), (0, 0, 255)}
    stack.move_effect(scene, 2, 1)
    assert colours(render(scene)) == {(0, 0, 0), (255, 255, 255)}
    stack.remove_effect(scene, 3)
    change_settings(scene, ["dither.enabled=false"])
    assert names() == ["halftone", "dither"]
    assert colours(render(scene)) == {(255, 0, 0), (0, 0, 255)}


def test_keyframed_values_reach_the_render_and_settings_replace_them(scene):
    apply_look(scene, load_look("halftone"))
    ink = stack.effect_nodes(scene)[1].inputs["Ink"]
    for frame, colour in ((1, (1, 0, 0, 1)), (2, (0, 0, 1, 1))):
        ink.default_value = colour
        ink.keyframe_insert("default_value", frame=frame)
    scene.frame_set(1)
    assert (255, 0, 0) in colours(render(scene))
    change_settings(scene, ["halftone.ink=#00ff00"])
    assert (0, 255, 0) in colours(render(scene))


def test_a_bad_setting_changes_nothing(scene):
    apply_look(scene, load_look("halftone"))
    with pytest.raises(UserError, match="from 4 to 600"):
        change_settings(scene, ["halftone.angle=10", "halftone.density=0"])
    assert read_look(scene) == load_look("halftone")
