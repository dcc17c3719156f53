"""Blender 5.3's stack of compositor effects: the look is always found, and always comes last."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from pictures import colours, only

from rushing_place.scene.compositing.scene_trees import HAS_STACK, all_trees
from rushing_place.scene.look import apply_look, disturbances, has_look, read_look
from rushing_place.scene.outlines.adaptive import adaptive_nodes
from scripts.testbed.rendering import render, set_engine, set_size

pytestmark = pytest.mark.skipif(not HAS_STACK, reason="Blender 5.2 has one compositor tree")
ops = bpy.ops.rushing_place
INKS = {(0, 0, 0), (255, 255, 255)}


@pytest.fixture(autouse=True)
def small(scene):
    set_size(scene, 32, 18)
    set_engine(scene, "CYCLES", 1)
    scene.render.dither_intensity, scene.render.compositor_device, scene.frame_end = 0, "CPU", 1


def add_tint(scene, colour):
    """An effect that adds a colour, which is set on the stack's entry and not in its tree."""
    tree = bpy.data.node_groups.new("Tint", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    tree.interface.new_socket("Image", socket_type="NodeSocketColor")
    socket = tree.interface.new_socket("Tint", socket_type="NodeSocketColor")
    given, add = tree.nodes.new("NodeGroupInput").outputs, tree.nodes.new("ShaderNodeMix")
    add.data_type, add.blend_type, add.inputs[0].default_value = "RGBA", "ADD", 1
    tree.links.new(given[0], add.inputs[6])
    tree.links.new(given[1], add.inputs[7])
    tree.links.new(add.outputs[2], tree.nodes.new("NodeGroupOutput").inputs[0])
    entry = scene.compositor_effects.new("Tint")
    entry.node_group = tree
    getattr(entry.properties.inputs, socket.identifier).value = (*colour, 1)
    return entry


@pytest.mark.parametrize("before_look", [0, 1, 2])
def test_the_look_sees_every_effect_whenever_it_was_added(scene, before_look):
    tints = [(0.3, 0, 0), (0, 0, 0.2)]
    for colour in tints:
        add_tint(scene, colour)
    expected = render(scene).astype(int)
    scene.compositor_effects.clear()
    for colour in tints[:before_look]:
        add_tint(scene, colour)
    apply_look(scene, only("levels"))
    for colour in tints[before_look:]:
        add_tint(scene, colour)
    assert has_look(scene)
    assert np.abs(render(scene) - expected).max() <= 1
    ops.apply_look(preset="halftone")
    assert colours(render(scene)) == INKS
    ops.remove_look()
    assert len(scene.compositor_effects) == 2 and np.array_equal(render(scene), expected)


def test_the_users_new_effect_stays_the_active_one(scene):
    ops.apply_look(preset="halftone")
    add_tint(scene, (0.3, 0, 0))
    bpy.context.view_layer.update()
    assert [(each.name, each.is_active) for each in scene.compositor_effects] == [
        ("Tint", True),
        ("Rushing Place", False),
    ]


def test_fit_tones_sees_the_other_effects(scene):
    whites = []
    for light in (0, 0.3):
        add_tint(scene, (light,) * 3)
        ops.apply_look(preset="halftone")
        ops.fit_tones()
        whites.append(read_look(scene).steps[0].values["white"])
    assert whites[1] > whites[0] and len(scene.compositor_effects) == 3


def test_effects_that_were_off_with_the_compositor_stay_off(scene):
    entry = add_tint(scene, (0.3, 0, 0))
    scene.render.use_compositing = False
    expected = render(scene).astype(int)
    apply_look(scene, only("levels"))
    assert np.abs(render(scene) - expected).max() <= 1
    ops.remove_look()
    assert entry.enable_for_render and not scene.render.use_compositing


def test_a_look_whose_effect_is_switched_off_is_named_and_fixed(scene):
    ops.apply_look(preset="halftone")
    scene.compositor_effects[0].enable_for_render = False
    assert disturbances(scene) == ["Compositor Effects"]
    ops.fix_colour()
    assert colours(render(scene)) == INKS


def test_an_adaptive_outline_works_after_another_effect(scene):
    tint = add_tint(scene, (0, 0, 0)).node_group
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 0
    bpy.data.objects.remove(scene.objects["Light"])
    ops.add_outline(width=2, adaptive=True)
    assert len(adaptive_nodes(scene)) == 1 and render(scene)[..., :3].max() > 150
    ops.remove_outline()
    assert all_trees(scene) == [tint]


@pytest.mark.parametrize("has_own_nodes", [False, True])
def test_a_shot_from_blender_5_2_takes_a_later_effect_before_its_look(has_own_nodes):
    bpy.ops.wm.open_mainfile(
        filepath=str(Path(__file__).with_name("released") / "0.1.0/shot.blend")
    )
    scene = bpy.context.scene
    set_size(scene, 64, 48)
    set_engine(scene, "CYCLES", 1)
    [tree] = all_trees(scene)
    add_tint(scene, (0.3, 0, 0))
    if has_own_nodes:
        tree.nodes.new("CompositorNodeBlur")
        assert disturbances(scene) == ["Compositor Effects"]
        ops.fix_colour()
        assert "Blur" in all_trees(scene)[0].nodes
    assert {(16, 32, 80), (244, 236, 216)} <= colours(render(scene))
    assert disturbances(scene) == []
    scene.frame_set(9)
    assert read_look(scene).steps[0].values["middle"] == 0.6
