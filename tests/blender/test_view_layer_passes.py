"""Passes follow the user's view layers, and the nodes that join them."""

import bpy
import numpy as np
import pytest
from sheets import (
    LINES,
    MARKS,
    PIXEL,
    SIZE,
    WIDTH,
    differing,
    in_collection,
    sheet,
)
from stages import stage

from rushing_place.scene.compositing.layers import picture_layers
from rushing_place.scene.film.check import find_problems
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, remove_look
from scripts.testbed.rendering import new_tree, render


@pytest.mark.parametrize(
    ("kind", "choice", "expected"),
    [
        ("CompositorNodeSwitch", True, ["Front"]),
        ("CompositorNodeSwitch", False, ["ViewLayer"]),
        ("CompositorNodeAlphaOver", 0, ["ViewLayer"]),
        ("ShaderNodeMix", 1, ["Front"]),
        ("ShaderNodeMix", "Alpha", ["ViewLayer", "Front"]),
    ],
)
def test_switches_and_mixes_decide_which_layers_count(scene, kind, choice, expected):
    tree, output = new_tree(scene)
    joined = tree.nodes.new(kind)
    if kind == "ShaderNodeMix":
        joined.data_type = "RGBA"
    sockets = [each for each in joined.inputs if each.enabled]
    scene.view_layers.new("Front")
    for layer, side in zip(
        scene.view_layers, [s for s in sockets if s.type == "RGBA"], strict=True
    ):
        layers = tree.nodes.new("CompositorNodeRLayers")
        layers.layer = layer.name
        tree.links.new(layers.outputs[0], side)
    chooser = next(each for each in sockets if each.type in ("VALUE", "BOOLEAN"))
    if choice == "Alpha":
        tree.links.new(layers.outputs["Alpha"], chooser)
    else:
        chooser.default_value = choice
    tree.links.new(next(each for each in joined.outputs if each.enabled), output)
    assert [each.layer.name for each in picture_layers(scene)] == expected


def split_into_layers(scene, combining):
    front = scene.view_layers.new("Front")
    front.update()
    front.layer_collection.children["Back"].exclude = True
    scene.view_layers[0].layer_collection.children["Front"].exclude = True
    tree, output = new_tree(scene)
    joined = tree.nodes.new(combining)
    if smoothing := joined.inputs.get("Anti-Alias"):
        smoothing.default_value = False
    sides = [each for each in joined.inputs if each.type == "RGBA"]
    # Depth Combine is given the nearer layer first, since order must not matter to it.
    is_by_depth = combining == "CompositorNodeZcombine"
    for layer, socket in zip(scene.view_layers[:][:: -1 if is_by_depth else 1], sides, strict=True):
        node = tree.nodes.new("CompositorNodeRLayers")
        node.layer, layer.use_pass_z = layer.name, True
        tree.links.new(node.outputs[0], socket)
        if is_by_depth:
            tree.links.new(node.outputs["Depth"], joined.inputs[f"Depth {socket.name}"])
    tree.links.new(joined.outputs[0], output)


@pytest.mark.parametrize(
    ("engine", "combining", "is_blurred"),
    [
        ("CYCLES", "CompositorNodeAlphaOver", False),
        ("CYCLES", "CompositorNodeAlphaOver", True),
        ("CYCLES", "CompositorNodeZcombine", False),
        ("BLENDER_EEVEE", "CompositorNodeAlphaOver", False),
    ],
)
def test_combined_layers_give_the_lines_marks_and_masks_of_one(
    scene, engine, combining, is_blurred
):
    stage(scene, SIZE, engine, ortho=WIDTH)
    scene.render.film_transparent, scene.render.use_motion_blur = True, is_blurred
    scene.cycles.filter_width = 0.01  # Depth Combine would fringe soft edges.
    in_collection(scene, "Back", sheet(9))
    in_collection(scene, "Front", hero := sheet(4, size=32 * PIXEL))

    def pictures():
        found = []
        for look, masked in ((LINES, []), (MARKS, [hero])):
            apply_look(scene, look)
            if masked:
                limit_effect(scene, 1, masked)
            found.append(render(scene))
        remove_look(scene)
        return found

    expected = pictures()
    assert all(differing(each, each[:1, :1]) > 0.01 for each in expected)
    split_into_layers(scene, combining)
    for found, one_layer in zip(pictures(), expected, strict=True):
        assert (np.abs(found.astype(int) - one_layer).max(axis=2) > 25).mean() < 0.005
    assert not any(layer.use_pass_normal or layer.aovs for layer in scene.view_layers)


@pytest.mark.parametrize("change", ["rename", "replace", "untick", "untick_extra", "only_extra"])
def test_the_look_follows_changes_to_view_layers(scene, change):
    stage(scene, SIZE, ortho=WIDTH)
    sheet(9)
    apply_look(scene, MARKS)
    limit_effect(scene, 1, [hero := sheet(4, size=3)])
    expected, (own, extra) = render(scene), scene.view_layers
    if change in ("replace", "untick"):
        scene.view_layers.new("Main")
    if change in ("replace", "only_extra"):
        scene.view_layers.remove(own)
    elif change == "rename":
        for each in (own, hero):
            each.name = "Hero"
            bpy.context.view_layer.update()
    else:
        (own if change == "untick" else extra).use = False
    assert np.array_equal(render(scene), expected)
    assert not find_problems(scene)
    assert scene.view_layers[-1].name == "RP Surfaces" or change == "untick"


def test_check_names_an_unticked_layer_that_the_users_nodes_read(scene):
    tree, output = new_tree(scene)
    tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs[0], output)
    apply_look(scene, MARKS)
    scene.view_layers[0].use = False
    assert [(each.kind, each.subject) for each in find_problems(scene)] == [("layer", "ViewLayer")]
