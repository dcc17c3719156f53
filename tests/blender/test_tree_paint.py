"""Trees in real renders: cut-outs, shadows, passes and light."""

import math

import bpy
import numpy as np
import pytest
from stages import ENGINES, stage
from trees import cards, changed, on_lines, planted

from rushing_place.blender.inputs import field_named
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.trees.planting import modifier_of
from scripts.testbed.holding import holding, marks_of, true_motion
from scripts.testbed.rendering import linear, new_tree, render, set_engine, set_size
from scripts.testbed.windy_tree import FRAME, windy_tree

WHITE = dict.fromkeys(("leaf_light", "leaf", "leaf_shade", "accent"), "#ffffff")
WHITE |= dict.fromkeys(("bark_light", "bark", "bark_shade", "scar"), "#ffffff")


def side_view(scene, size, ortho, height):
    stage(scene, (size, size), ortho=ortho)
    scene.camera.location, scene.camera.rotation_euler = (0, -30, height), (math.pi / 2, 0, 0)
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    set_engine(scene, "CYCLES", 2)


def test_a_dense_crown_never_goes_black_at_factory_bounces(scene):
    side_view(scene, 64, 10, 4)
    planted(own_light=1, dabs=200, **WHITE)
    picture = render(scene)
    assert picture[picture[..., 3] == 255][:, :3].min() > 250


def test_every_card_takes_the_light_of_the_scene_and_none_with_no_light(scene):
    side_view(scene, 48, 10, 4)
    planted(own_light=0, dabs=4, **WHITE)
    assert render(scene)[..., :3].max() == 0
    background = scene.world.node_tree.nodes["Background"].inputs
    background["Color"].default_value, background["Strength"].default_value = (1, 1, 1, 1), 1
    set_engine(scene, "CYCLES", 8)
    picture = render(scene)
    assert np.percentile(picture[picture[..., 3] == 255][:, 0], 3) > 110


@pytest.mark.parametrize("merged", [False, True])
def test_own_light_shades_the_crown_as_one_form_however_the_tree_is_turned(scene, merged):
    side_view(scene, 48, 10, 5)
    tree = planted(own_light=1, merge_cards=merged, dabs=20, **WHITE)
    tree.rotation_euler.z = 2.5
    shown = []
    for way in (1, -1):
        changed(tree, leaf_shade="#000000", direction=(way, 0, 0))
        shown.append(render(scene).astype(float))
    covered = shown[0][..., 3] == 255
    lighter = (shown[0] - shown[1])[..., 0]
    assert (lighter[:, 34:][covered[:, 34:]] > 0).mean() > 0.9
    assert (lighter[:, :14][covered[:, :14]] < 0).mean() > 0.9


def test_the_masks_alternate_with_the_sine_of_world_height(scene):
    side_view(scene, 52, 2.6, 1.3)
    tree = on_lines([(0, 0, 0), (0, 0, 6)], max_scale=0.6, density=400, own_light=1, scars=0)
    changed(tree, bark="#808080", bark_light="#ffffff", bark_shade="#000000", size=0.3)
    tree.location.z = -1.9
    nodes = getattr(*field_named(modifier_of(tree), "bark_paint")).node_tree.nodes
    for name, paint in (("Mask A", 0), ("Mask B", 1)):
        nodes[name].image = bpy.data.images.new(name, 2, 2)
        nodes[name].image.generated_color = (paint, paint, paint, 1)
    changed(tree, offset=0.5)
    widths = (render(scene)[..., 3] / 255).sum(axis=1)
    wave = np.sin((np.arange(52) + 0.5) / 20 * 2 * np.pi / 1.3)
    assert widths[wave > 0.4].min() > widths[wave < -0.4].max() + 4


def test_both_engines_agree_on_cut_outs_shadows_and_normals(scene):
    """From above, with the tree on the left and its shadow on the right."""
    stage(scene, (128, 64), ortho=24)
    scene.camera.location = (5, 0, 30)
    planted(dabs=3, dab_size=1.3, own_light=0, leaf="#ff0000", leaf_light="#ff0000")
    bpy.ops.mesh.primitive_plane_add(size=60)
    bpy.ops.object.light_add(type="SUN", rotation=(0, -1.1, 0))
    bpy.context.object.data.energy, bpy.context.object.data.angle = 6, 0
    scene.cycles.max_bounces, scene.view_layers[0].use_pass_normal = 0, True
    tree, output = new_tree(scene)
    passes = tree.nodes.new("CompositorNodeRLayers").outputs
    # Red is the light, and green is how far the normal leans along X.
    packed = tree.nodes.new("ShaderNodeCombineXYZ")
    for index, (name, weights) in enumerate([("Image", (0, 1, 0)), ("Normal", (1, 0, 0))]):
        part = tree.nodes.new("ShaderNodeVectorMath")
        part.operation, part.inputs[1].default_value = "DOT_PRODUCT", weights
        tree.links.new(passes[name], part.inputs[0])
        tree.links.new(part.outputs["Value"], packed.inputs[index])
    tree.links.new(packed.outputs[0], output)
    pictures = []
    for engine in ENGINES:
        set_engine(scene, engine, 4)
        pictures.append(render(scene))
    for channel in (0, 1):
        cycles, eevee = (picture[..., channel] > 150 for picture in pictures)
        if channel == 0:
            cycles, eevee = ~cycles, ~eevee
        for half in np.hsplit(np.arange(128), 2)[: 2 - channel]:
            both, either = (cycles & eevee)[:, half].sum(), (cycles | eevee)[:, half].sum()

            assert both > 100 and both / either > (0.7, 0.6)[channel]


@pytest.mark.parametrize("merged", [False, True])
def test_cards_tell_the_surface_anchor_how_far_the_wind_has_moved_them(scene, merged):
    side_view(scene, 32, 2, 7.5)
    tree = on_lines([(0, 0, 0), (0, 0, 8)], scale_range=0, density=150, speed=0, seed=4)
    tree.rotation_euler.z = -math.pi / 2
    still = cards(tree)[:, 3]
    moved = (cards(changed(tree, sway=0.6))[:, 3] - still)[abs(still[:, 2] - 7.5) < 0.1]
    changed(tree, merge_cards=merged)
    scene.view_layers[0].aovs.add().name = "rp_rest_offset"
    nodes, output = new_tree(scene)
    # As a vector, since Cycles counts the surfaces that a ray met in an AOV's alpha.
    offset = nodes.nodes.new("CompositorNodeRLayers").outputs["rp_rest_offset"]
    nodes.links.new(TreeBuilder(nodes).vector_math("ADD", offset, (0, 0, 0)), output)
    offsets = linear(render(scene)[15:17, :, 0] / 255)
    # The tree's Y is the world's X, and the offset leads back to rest.
    assert moved[:, 1].mean() < -0.04
    assert np.median(offsets[offsets > 0]) == pytest.approx(-moved[:, 1].mean(), rel=0.1)


def test_own_light_dims_with_the_time_of_day(scene):
    side_view(scene, 24, 10, 4)
    planted(own_light=1, dabs=4)
    bpy.ops.rushing_place.add_time_of_day()
    shown = []
    for hour in (12.0, 0.0):
        scene["rp_time_of_day"] = hour
        scene.update_tag()
        picture = render(scene)
        shown.append(picture[picture[..., 3] == 255][:, 1].mean())
    assert shown[1] < shown[0] * 0.6


def test_stipple_holds_on_a_crown_in_the_wind(scene):
    tree = windy_tree(scene)
    set_size(scene, 160, 120)
    scene.camera.data.lens *= 2
    truth = true_motion(scene, FRAME, tree)
    # The window is a sixth of the frame's height, so dots are six times as large in it.
    [held] = holding(scene, [marks_of("stipple", dot_size=20.4)], FRAME, truth)
    assert held.speed > 3 and held.spacing < 10 and held.slide < 0.1
