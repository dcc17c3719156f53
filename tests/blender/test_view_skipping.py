"""A look that shows none of the picture's colours spares the view transform, and only that look."""

import bpy
import numpy as np
import pytest
from pass_stage import card, daylit, fog, rendered

from rushing_place.blender.links import relink, source_of
from rushing_place.blender.names import RP_VERSION
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.scene.compositing.host_tree import look_tree, with_role
from rushing_place.scene.compositing.row import SKIP_VIEW, picture_input
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.look import apply_look, change_settings, read_look
from rushing_place.ui.common.upkeep import prepare_for_use
from scripts.testbed.rendering import new_tree, render

DRAWINGS = {"lines", "cross-hatch", "engraving", "manga", "pen-and-ink", "stipple", "woodcut"}


@pytest.fixture
def drawn(scene):
    daylit(scene, (48, 32))
    scene.view_settings.view_transform = "AgX"
    card(0, size=(3, 2)).rotation_euler.z = 0.2
    apply_look(scene, load_look("lines").with_settings(["outline.width=32"]))
    return scene


def switch_of(scene):
    prepare_for_use()
    return with_role(look_tree(scene), SKIP_VIEW)


def outline_of(scene):
    return effect_nodes(scene)[1]


@pytest.mark.parametrize(("has_haze", "expected"), [(False, DRAWINGS), (True, {"lines"})])
def test_only_drawings_can_do_without_colours(has_haze, expected):
    looks = {name: load_look(name) for name in shipped_looks()}
    assert {name for name in looks if not looks[name].reads_colours(has_haze=has_haze)} == expected


@pytest.mark.parametrize("name", sorted(DRAWINGS))
def test_the_drawing_is_the_same_either_way(drawn, name):
    apply_look(drawn, look := load_look(name).with_settings(["outline.width=32"]))
    skipped = render(drawn)
    assert read_look(drawn).effects == look.effects
    switch_of(drawn).inputs["Switch"].default_value = False
    assert np.array_equal(render(drawn), skipped) and skipped.min() < 50


def test_smoke_under_marks_gets_the_view_transform(drawn):
    apply_look(drawn, load_look("stipple"))
    assert switch_of(drawn)
    fog(drawn.world.node_tree, "World Output", 0.1)
    assert switch_of(drawn) is None


def of_an_earlier_release(scene):
    outline_of(scene).node_tree[RP_VERSION] = "older"


def keyed(scene):
    outline_of(scene).inputs["On Paper"].keyframe_insert("default_value")


def test_the_users_branch_from_the_switch_gets_the_view_transform(drawn):
    wires = {0: switch_of(drawn).outputs[0]}
    viewer = TreeBuilder(look_tree(drawn)).add("CompositorNodeViewer", wires)
    prepare_for_use()
    assert source_of(viewer.inputs[0]).node.label == "View Transform"


def read_by_their_node(scene):
    TreeBuilder(look_tree(scene)).add(
        "CompositorNodeViewer", {0: effect_nodes(scene)[0].outputs[0]}
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda scene: change_settings(scene, ["outline.tint=0.5"]),
        lambda scene: change_settings(scene, ["outline.split=0.4"]),
        lambda scene: change_settings(scene, ["outline.find_in=tone"]),
        lambda scene: change_settings(scene, ["outline.falloff=true"]),
        lambda scene: setattr(outline_of(scene).inputs["Enabled"], "default_value", False),
        lambda scene: setattr(outline_of(scene), "mute", True),
        lambda scene: apply_look(scene, load_look("pencil")),
        keyed,
        of_an_earlier_release,
        read_by_their_node,
    ],
)
def test_it_runs_again_once_anything_may_show_it(drawn, change):
    assert switch_of(drawn)
    change(drawn)
    assert switch_of(drawn) is None
    assert effect_nodes(drawn)[0].inputs["Image"].links[0].from_node.label == "View Transform"


@pytest.mark.parametrize("place", ["View Transform", "Skip View Transform", "Levels"])
def test_the_users_node_in_the_row_is_not_skipped(drawn, place):
    drawn.render.film_transparent = True
    tree = look_tree(drawn)
    socket = picture_input(next(node for node in tree.nodes if node.label == place))
    wires = {"Image": source_of(socket), "Alpha": 1, "Type": "Replace Alpha"}
    relink(TreeBuilder(tree).add("CompositorNodeSetAlpha", wires).outputs[0], socket)
    assert switch_of(drawn) is None and render(drawn)[..., 3].min() == 255


def test_lines_are_of_the_layer_that_the_compositor_shows(scene):
    daylit(scene, (48, 16))
    first, second = scene.view_layers[0], scene.view_layers.new("Second")
    for x, hiding in ((-1.5, second), (1.5, first)):
        scene.collection.children.link(held := bpy.data.collections.new("Held"))
        obj = card(x, size=(1, 1))
        obj.users_collection[0].objects.unlink(obj)
        held.objects.link(obj)
        hiding.layer_collection.children[held.name].exclude = True
    tree, output = new_tree(scene)
    relink(TreeBuilder(tree).add("CompositorNodeRLayers", layer="Second").outputs[0], output)
    apply_look(scene, load_look("lines").with_settings(["outline.width=32"]))
    assert switch_of(scene)
    picture = render(scene)[..., 0]
    assert picture[:, :24].min() == 255 and picture[:, 24:].min() < 150


def test_the_picture_under_the_lines_has_its_view_transform(drawn):
    outline_of(drawn).inputs["On Paper"].default_value = False
    bpy.context.view_layer.update()
    edited = render(drawn)
    apply_look(drawn, read_look(drawn))
    assert np.array_equal(render(drawn), edited) and switch_of(drawn) is None


def test_brightness_follows_the_exposure_and_not_the_view_transform(scene):
    daylit(scene, (16, 16))
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.275,) * 3 + (1,)
    scene.view_settings.view_transform, scene.view_settings.exposure = "AgX", 1
    assert rendered(scene, "brightness")[0] == pytest.approx(0.5**0.5, abs=0.002)
