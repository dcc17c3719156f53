"""Under a world of one colour, Cycles renders no Environment pass, and nothing is lost by it."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, SKY, card, daylit, fog, rendered

from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from rushing_place.ui.common.upkeep import prepare_for_use
from scripts.testbed.rendering import set_engine


def background(scene):
    return scene.world.node_tree.nodes["Background"]


def through_a_node(scene):
    tree = scene.world.node_tree
    colour = tree.nodes.new("ShaderNodeRGB").outputs[0]
    colour.default_value = background(scene).inputs["Color"].default_value
    tree.links.new(colour, background(scene).inputs["Color"])


def tilted_card(scene):
    daylit(scene, (32, 16))
    card(-1, size=(1.3, 1.1)).rotation_euler.z = 0.3
    card(1, size=(1.3, 1.1)).rotation_euler.z = 0.2


@pytest.mark.parametrize(("strength", "gain"), [(1, 1), (0.4, 1.5), (9, 1)])
def test_colours_and_numbers_are_those_that_the_pass_gives(scene, strength, gain):
    tilted_card(scene)
    background(scene).inputs["Strength"].default_value, scene.cycles.film_exposure = strength, gain
    without = rendered(scene, "surface_colour", "object_id")
    assert not scene.view_layers[0].use_pass_environment
    through_a_node(scene)
    by_pass = rendered(scene, "surface_colour", "object_id")
    assert scene.view_layers[0].use_pass_environment
    assert ((by_pass[1][..., 1] > 0.55) & (by_pass[1][..., 1] < 0.9)).sum() > 20
    assert without[0] == pytest.approx(by_pass[0], abs=0.002)
    assert without[1][..., 1] == pytest.approx(by_pass[1][..., 1], abs=0.002)


def assert_edge_mixes_in(scene, sky):
    """The card's edge is in the middle of a column."""
    colour, number = (each[4:12, 8] for each in rendered(scene, "surface_colour", "object_id"))
    covered = np.where(number[:, :1] > 0, number[:, 1:2], 1 - number[:, 1:2])
    assert covered.mean() == pytest.approx(0.5, abs=0.1)
    assert colour == pytest.approx(covered * ORANGE + (1 - covered) * sky, abs=0.01)


def test_edges_follow_a_keyed_sky(scene):
    daylit(scene, (16, 16))
    card(-1 + 1 / 16, Specular_IOR_Level=0)
    socket = background(scene).inputs["Color"]
    for frame, colour in ((1, SKY), (2, (0, 1, 0))):
        socket.default_value = (*colour, 1)
        socket.keyframe_insert("default_value", frame=frame)
    for frame, colour in ((1, SKY), (2, (0, 1, 0))):
        scene.frame_set(frame)
        assert_edge_mixes_in(scene, colour)


def with_collection_held_out(scene):
    scene.collection.children.link(bpy.data.collections.new("Held"))
    scene.view_layers[0].layer_collection.children["Held"].holdout = True


def with_other_world(scene):
    scene.view_layers[0].world_override = bpy.data.worlds.new("Other")


@pytest.mark.parametrize(
    "change",
    [
        through_a_node,
        with_other_world,
        lambda scene: setattr(scene.view_layers[0], "use_sky", False),
        lambda scene: setattr(scene.world.cycles_visibility, "camera", False),
        lambda scene: setattr(background(scene), "mute", True),
        lambda scene: card(1, Alpha=0.3),
        lambda scene: setattr(card(1), "is_holdout", True),
        lambda scene: card(1).keyframe_insert("is_holdout"),
        lambda scene: card(1).active_material.node_tree.nodes.new("ShaderNodeHoldout"),
        with_collection_held_out,
        lambda scene: setattr(card(1), "is_shadow_catcher", True),
        lambda scene: setattr(scene.render.image_settings, "media_type", "MULTI_LAYER_IMAGE"),
        lambda scene: fog(scene.world.node_tree, "World Output", 0.1),
        lambda scene: set_engine(scene, "BLENDER_EEVEE", 1),
    ],
)
def test_any_other_sky_has_its_pass(scene, change):
    daylit(scene, (16, 16))
    apply_look(scene, load_look("anime"))
    assert not scene.view_layers[0].use_pass_environment
    change(scene)
    prepare_for_use()
    assert scene.view_layers[0].use_pass_environment


def test_the_worlds_names_stay_text(scene):
    daylit(scene, (16, 16))
    card(-1 + 1 / 16, Specular_IOR_Level=0)
    scene.world.name = background(scene).name = 'a"]\\ + b'
    assert_edge_mixes_in(scene, SKY)
