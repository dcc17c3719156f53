"""Depth, normals and numbers are of what is plainly seen: past windows, soft cards and fog."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, card, daylit, fog, rendered
from stages import ENGINES

from rushing_place.backends.compositor.openings import Kind
from rushing_place.blender.links import source_of
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.host_tree import look_output, look_tree
from rushing_place.scene.compositing.needs import needs_of
from rushing_place.scene.compositing.opacity import opacity
from rushing_place.scene.compositing.passes import supply
from rushing_place.scene.compositing.rest_openings import MOST_TEXTURES
from rushing_place.scene.compositing.stack import effect_nodes, refresh_passes
from rushing_place.scene.compositing.subject import store_subject
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look
from rushing_place.ui.look.passes import keep_up, let_go
from scripts.testbed.rendering import render

SHAPES = ("depth", "normal", "object_id", "asset_id", "material_id")
GLASS = {"Transmission_Weight": 1, "Roughness": 0, "Base_Color": (1, 1, 1, 1)}
ROWS, COLUMNS = np.mgrid[-1:1:64j, -1:1:64j]
DISC = np.hypot(ROWS, COLUMNS) < 0.5
BLUSH = (0.45 * (1 - np.hypot(ROWS, COLUMNS) / 0.8)).clip(0)


def shader_of(obj):
    return obj.active_material.node_tree.nodes["Principled BSDF"]


def textured(obj, alphas, method="DITHERED"):
    image = bpy.data.images.new("Alpha", 64, 64, alpha=True)
    image.pixels = np.dstack([np.ones((64, 64, 3)), alphas]).ravel()
    builder = TreeBuilder(obj.active_material.node_tree)
    alpha = builder.add("ShaderNodeTexImage", image=image).outputs["Alpha"]
    builder.feed(shader_of(obj).inputs["Alpha"], alpha)
    obj.active_material.surface_render_method = method
    return obj


def cells(picture):
    """Each is 16 pixels square."""
    return np.stack(np.split(picture, picture.shape[1] // 16, axis=1))


def only_value(values):
    assert np.ptp(values) < 2e-3
    return values.flat[0]


@pytest.mark.parametrize("engine", ENGINES)
def test_passes_show_what_is_behind_windows_and_follow_cut_outs(scene, engine):
    daylit(scene, (112, 16), engine)
    card(0, size=(20, 4))
    for x, inputs in ((-6, {"Alpha": 0.3}), (-4, {"Alpha": 0.6}), (-2, GLASS)):
        card(x, z=-4, **inputs).rotation_euler.x = 0.2 * ("Alpha" in inputs)
    textured(card(0, z=-4), DISC * 0.1 + 0.2)
    textured(card(4, z=-7), BLUSH)
    leaf = textured(card(2, z=-7), DISC, "BLENDED")
    for x in (-6, -4, -2, 0):
        scene.collection.objects.link(copy := leaf.copy())
        copy.location.x = x
    depth, normal, *numbers = (cells(each)[:, 2:-2, 2:-2] for each in rendered(scene, *SHAPES))

    radius = np.hypot(*np.mgrid[-5.5:6, -5.5:6])
    inside, outside = radius < 3.2, radius > 4.8
    assert depth[:5, inside] == pytest.approx(7, abs=0.01)
    assert depth[:5, outside] == pytest.approx(10, abs=0.01)
    assert depth[5:] == pytest.approx(10, abs=0.01)
    assert normal[..., 2] == pytest.approx(1, abs=0.01)
    for name, found in zip(SHAPES[2:], numbers, strict=True):
        wall = only_value(found[5:, ..., 0])
        for cell in range(5):
            on_leaf, beside = (only_value(found[cell, part, 0]) for part in (inside, outside))
            has_border = cell < 4 and name != "asset_id"
            assert on_leaf != beside and (abs(beside - wall) > 1e-5) == has_border


def test_lines_and_colour_follow_the_bend_of_a_single_sheet_of_glass(scene):
    daylit(scene, (48, 16))
    card(-5, size=(10, 4), z=-10)
    card(0, size=(20, 4), z=-4, **GLASS).rotation_euler.y = 0.5
    depth, colour, light = rendered(scene, "depth", "surface_colour", "light")
    # By Snell's law, rays turn by 0.5 - asin(sin(0.5) / 1.5), which moves the edge by 8 pixels.
    on_card, is_orange = depth[8, :, 0] < 11, colour[8, :, 0] > colour[8, :, 2]
    assert abs(on_card.sum() - 24) == pytest.approx(8.5, abs=2)
    assert (on_card != is_orange).sum() <= 1
    assert colour[:, 1:9].mean(axis=(0, 1)) == pytest.approx(ORANGE, abs=0.06)
    assert light[:, -8:] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("is_blurred", [False, True])
def test_soft_cards_leave_no_specks_in_cycles_and_cost_no_layer(scene, is_blurred):
    daylit(scene, (32, 32))
    scene.render.use_motion_blur = is_blurred
    card(0, size=(8, 8))
    textured(card(0, size=(4, 4), z=-7), BLUSH)
    depth, normal, *numbers = rendered(scene, *SHAPES)
    assert depth == pytest.approx(10, abs=0.01) and normal[..., 2] == pytest.approx(1, abs=0.01)
    assert all(only_value(each[..., 0]) and only_value(each[..., 1]) > 0.99 for each in numbers)
    assert all(len(each.view_layers) == 1 for each in bpy.data.scenes)


def test_fog_that_scatters_leaves_no_specks(scene):
    daylit(scene, (32, 32))
    card(0, size=(8, 8))
    fog(scene.world.node_tree, "World Output", 0.15)
    depth, normal, *numbers = rendered(scene, *SHAPES)
    assert depth == pytest.approx(10, abs=0.01) and normal[..., 2] == pytest.approx(1, abs=0.01)
    assert all(only_value(each[..., 0]) for each in numbers)


def test_more_cut_outs_than_a_shader_holds_still_show_what_is_behind_a_window(scene):
    daylit(scene, (16, 16))
    card(0, size=(4, 4))
    card(0, size=(4, 4), z=-4, Alpha=0.3)
    scene.cycles.transparent_max_bounces = 32
    for index in range(MOST_TEXTURES + 2):
        textured(card(0, z=-5 - index / 4), DISC)
    [depth] = rendered(scene, "depth")
    assert depth[8, 8, 0] < 8 and depth[:3] == pytest.approx(10, abs=0.01)
    override = scene.view_layers[-1].material_override.node_tree
    assert sum(node.type == "TEX_IMAGE" for node in override.nodes) == MOST_TEXTURES


@pytest.mark.parametrize(
    ("shape", "scale", "inputs", "is_window"),
    [
        ("plane", 1, GLASS, True),
        ("cube", 0.02, GLASS, True),
        ("cube", 1, GLASS, False),
        ("uv_sphere", 1, GLASS, False),
        ("plane", 1, GLASS | {"Roughness": 0.4}, False),
        ("cube", 0.02, {"Alpha": 0.6}, True),
        ("uv_sphere", 1, {"Alpha": 0.6}, False),
        ("uv_sphere", 1, {"Alpha": 0.3}, True),
        ("plane", 1, {"Alpha": 0.8}, False),
    ],
)
def test_thick_curved_and_frosted_things_are_no_windows(scene, shape, scale, inputs, is_window):
    material = card(0, **inputs).active_material
    getattr(bpy.ops.mesh, f"primitive_{shape}_add")()
    obj = bpy.context.object
    obj.scale.z, obj.active_material = scale, material
    kinds = needs_of([obj])[obj].kinds if needs_of([obj]) else set()
    assert bool(kinds & {Kind.WINDOW, Kind.GLASS}) == is_window


def test_a_glass_shader_behind_a_light_path_is_a_window_with_its_own_ior(scene):
    pane = card(0)
    builder = TreeBuilder(pane.active_material.node_tree)
    glass = builder.add("ShaderNodeBsdfGlass", {"Roughness": 0, "IOR": 1.25}).outputs[0]
    shadow = builder.add("ShaderNodeLightPath").outputs["Is Shadow Ray"]
    clear = builder.add("ShaderNodeBsdfTransparent").outputs[0]
    mixed = builder.add("ShaderNodeMixShader", {0: shadow, 1: glass, 2: clear}).outputs[0]
    builder.feed(builder.tree.nodes["Material Output"].inputs["Surface"], mixed)
    assert needs_of([pane])[pane].openings[0][:2] == (Kind.GLASS, 1.25)


def test_alpha_is_followed_through_maths(scene):
    pane = card(0)
    builder, alpha = TreeBuilder(pane.active_material.node_tree), shader_of(pane).inputs["Alpha"]
    noise = builder.add("ShaderNodeTexNoise").outputs[0]
    ranged = builder.add("ShaderNodeMapRange", {0: noise, 3: 0.2, 4: 0.4}).outputs[0]
    height = builder.add("ShaderNodeNewGeometry").outputs["Position"]
    for source, expected in (
        (builder.math("MULTIPLY_ADD", noise, 0.2, 0.1), (0.1, 0.3)),
        (ranged, (0.2, 0.4)),
        (builder.math("MULTIPLY", height, 0.1), (0, 1)),
    ):
        builder.feed(alpha, source)
        assert opacity(pane.active_material) == pytest.approx(expected)


def test_the_subject_and_a_mask_go_on_behind_a_window(scene):
    daylit(scene, (32, 16))
    hero = card(1, size=(2, 4))
    card(0, size=(8, 4), z=-4, **GLASS)
    apply_look(scene, Look.of(Step.of("halftone", anchor="screen")))
    limit_effect(scene, 1, [hero])
    store_subject(scene, [hero], is_found=False)
    tree, before = look_tree(scene), len(look_tree(scene).nodes)
    refresh_passes(scene)
    assert len(tree.nodes) == before
    for name in ("mask", "subject"):
        mask = source_of(effect_nodes(scene)[1].inputs["Mask"])
        tree.links.new(mask if name == "mask" else supply(scene, name), look_output(tree).inputs[0])
        found = render(scene)[..., 0]
        assert (found[:, :16] == 0).all() and (found[:, 16:] == 255).all()


def test_marks_hold_on_a_cut_out_behind_a_window(scene):
    daylit(scene, (32, 32))
    card(0, size=(8, 8), z=-4, Alpha=0.3)
    leaf = textured(card(0, size=(4, 4)), DISC)
    [before], leaf.location.x = rendered(scene, "rest"), 0.5
    [after] = rendered(scene, "rest")
    assert np.ptp(before[12:20, 12:20, 0]) > 0.25
    assert after[12:20, 16:24] == pytest.approx(before[12:20, 12:20], abs=1e-3)


@pytest.mark.undo
def test_the_override_lets_go_of_images_before_an_undo_and_gets_them_back(scene):
    daylit(scene, (16, 16))
    image = shader_of(textured(card(0), DISC)).inputs["Alpha"].links[0].from_node.image
    apply_look(scene, Look.of(Step.of("halftone", anchor="surface")))
    assert image.users == 2
    let_go()
    assert image.users == 1
    keep_up(scene)
    assert image.users == 2


def test_every_number_is_of_what_covers_most_of_a_pixel_under_a_soft_edge(scene):
    daylit(scene, (32, 32))
    card(0, size=(8, 8))
    textured(card(0, size=(4, 4), z=-7), (BLUSH * 3).clip(max=1))
    for numbers in rendered(scene, *SHAPES[2:]):
        assert numbers[..., 1].min() >= 0.5
        assert numbers[16, 6, 0] == numbers[0, 0, 0] != numbers[16, 16, 0]
