"""Fit Tones on real renders."""

import bpy
import numpy as np
import pytest

from rushing_place.blender.keyframes import keyed_curves
from rushing_place.blender.scratch import scratch_data
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.sampling import Sampler
from rushing_place.scene.compositing.stack import effect_nodes
from rushing_place.scene.fitting import fit_tones
from rushing_place.scene.look import apply_look, exposure_socket, read_look
from scripts.testbed.moves import build_set
from scripts.testbed.rendering import (
    image_node,
    new_tree,
    render,
    scale_lights,
    set_engine,
    set_size,
)

ops = bpy.ops.rushing_place


@pytest.fixture
def shot(scene):
    build_set(scene)
    set_size(scene, 192, 108)
    set_engine(scene, "CYCLES", 8)
    scene.frame_end, scene.cycles.max_bounces = 1, 1
    scene.view_settings.view_transform = "Standard"
    return scene


def paper(scene):
    return render(scene)[..., :3] / 255


@pytest.mark.parametrize(
    ("engine", "view", "preset"),
    [
        ("CYCLES", "Standard", "rushing-place"),
        ("CYCLES", "AgX", "one-bit"),
        ("BLENDER_EEVEE", "Standard", "rushing-place"),
    ],
)
def test_dim_and_glaring_light_give_the_same_readable_picture(shot, engine, view, preset):
    shot.render.engine, shot.view_settings.view_transform = engine, view
    shot.eevee.taa_render_samples, shot.eevee.use_shadows = 1, False
    ops.apply_look(preset=preset)
    shares = []
    for strength in (1 / 8, 64):
        scale_lights(shot, strength)
        ops.fit_tones()
        picture = paper(shot)
        shares.append(picture.mean())
        patches = picture.reshape(18, 6, 32, 6, 3).mean(axis=(1, 3, 4))
        assert patches.min() < 0.1 and patches.max() > 0.9
    assert np.ptp(shares) < 0.05 and min(shares) > 0.2 and max(shares) < 0.8


def test_it_changes_only_the_look_and_gives_the_same_twice(shot, tmp_path):
    scale_lights(shot, 8)
    ops.apply_look(preset="two-tone")
    tree, shot.frame_current = shot.compositing_node_group, 7
    group = bpy.data.node_groups.new("Theirs", "CompositorNodeTree")
    tree.nodes.new("CompositorNodeGroup").node_tree = group
    for owner in (tree, group):
        writer = owner.nodes.new("CompositorNodeOutputFile")
        writer.directory = str(tmp_path)
        writer.file_output_items.new("RGBA", "a")
        owner.links.new(owner.nodes.new("CompositorNodeRLayers").outputs[0], writer.inputs[0])

    def state():
        blocks = [*bpy.data.scenes, *bpy.data.node_groups, *bpy.data.images, *bpy.data.objects]
        settings = shot.frame_current, shot.render.resolution_x, shot.cycles.samples
        return {each.name: each.users for each in blocks}, settings, len(tree.nodes)

    before = state()
    assert fit_tones(shot).stops < -1
    assert state() == before and not list(tmp_path.iterdir())
    once = read_look(shot), exposure_socket(shot).default_value
    ops.fit_tones()
    assert (read_look(shot), exposure_socket(shot).default_value) == once
    # The shapes are 5 to 9 metres away.
    values = once[0].steps[1].values
    assert 9 < values["background_depth"] - values["background_fade"] < 20


@pytest.mark.parametrize("is_driven", [False, True])
def test_a_fade_to_black_stays_one_and_does_not_skew_the_fit(shot, is_driven):
    scale_lights(shot, 8)
    ops.apply_look(preset="one-bit")
    steady, socket = fit_tones(shot), exposure_socket(shot)
    shot.frame_end = 10
    if is_driven:
        socket.driver_add("default_value").driver.expression = "min(0, (4 - frame) * 10 / 6)"
    else:
        for frame, socket.default_value in ((4, 0), (10, -10)):
            socket.keyframe_insert("default_value", frame=frame)
    faded = fit_tones(shot)
    assert faded.stops == steady.stops
    assert faded.values == pytest.approx(steady.values, abs=0.02)
    for frame, stops in ((1, 0), (10, -10)):
        shot.frame_set(frame)
        assert socket.default_value == pytest.approx(stops + steady.stops, abs=1e-4)
    assert paper(shot).max() == 0


def test_it_follows_cuts_and_keeps_keyframed_levels(shot):
    ops.apply_look()
    expected = fit_tones(shot).values
    shot.timeline_markers.new("Cut", frame=2).camera = shot.camera
    bpy.ops.object.camera_add(location=(0, 0, 500), rotation=(3.14, 0, 0))
    shot.camera = shot.timeline_markers.new("Dark", frame=1).camera = bpy.context.object
    shot.camera.data.clip_end, shot.frame_end = 1, 3
    white = effect_nodes(shot)[0].inputs["White"]
    white.default_value = 0.9
    white.keyframe_insert("default_value")
    animation = shot.compositing_node_group.animation_data
    animation.nla_tracks.new().strips.new("Earlier", 1, animation.action)
    animation.action = None
    effect_nodes(shot)[0].inputs["Middle"].keyframe_insert("default_value")
    fit = fit_tones(shot)
    assert len(bpy.data.actions) == 2
    assert fit.kept == ["levels.white", "levels.middle"] and white.default_value == pytest.approx(
        0.9
    )
    assert fit.values["levels.black"] == pytest.approx(expected["levels.black"], abs=0.05)
    assert (shot.frame_current, shot.camera) == (1, bpy.context.object)


def test_a_black_shot_is_left_alone_and_one_with_no_camera_says_so(shot):
    ops.apply_look()
    scale_lights(shot, 0)
    before = read_look(shot)
    assert "nothing was fitted" in str(fit_tones(shot))
    assert (read_look(shot), exposure_socket(shot).default_value) == (before, 0)
    bpy.data.objects.remove(shot.camera)
    with pytest.raises(RuntimeError, match="camera"):
        ops.fit_tones()
    assert len(bpy.data.scenes) == 1


def test_a_sky_that_has_lost_its_stars_is_no_longer_the_night(scene):
    scene.render.engine = "CYCLES"
    apply_look(scene, load_look("manga").with_settings(["levels.night_sky=1"]))
    assert fit_tones(scene).values["levels.night_sky"] == 0


@pytest.mark.parametrize("is_fitted_to_frame", [False, True])
def test_a_title_is_sampled_at_its_true_size_and_place(shot, is_fitted_to_frame):
    set_size(shot, 1600, 900)
    tree, output = new_tree(shot)
    builder = TreeBuilder(tree)
    pixels = np.zeros((90, 160, 4) if is_fitted_to_frame else (900, 1600, 4), np.float32)
    pixels[: len(pixels) // 10] = 50, 0, 0, 1
    title = builder.add("CompositorNodeExposure", {0: image_node(tree, pixels).outputs[0]})
    if is_fitted_to_frame:
        title = builder.add("CompositorNodeScale", {0: title.outputs[0], "Type": "Render Size"})
    title = builder.add("CompositorNodeTranslate", {0: title.outputs[0], "Y": 450})
    title.inputs["Y"].keyframe_insert("default_value", frame=1)
    wires = {"Background": builder.add("CompositorNodeRLayers").outputs[0]}
    over = builder.add("CompositorNodeAlphaOver", wires | {"Foreground": title.outputs[0]})
    builder.feed(output, over.outputs[0])
    apply_look(shot, load_look("one-bit"))
    with scratch_data():
        red = Sampler(shot).light_at(1).image[..., 0]
    rows = np.flatnonzero(red.mean(axis=1) > 25) / len(red)
    assert (rows.min(), rows.max()) == pytest.approx((0.5, 0.6), abs=0.02)
    assert [each.data_path for each in keyed_curves(tree)] == [
        title.inputs["Y"].path_from_id("default_value")
    ]


def test_a_crop_in_a_group_is_sampled_at_its_true_size(shot):
    set_size(shot, 1600, 900)
    tree, output = new_tree(shot)
    inner = TreeBuilder(bpy.data.node_groups.new("Bars", "CompositorNodeTree"))
    for side in ("INPUT", "OUTPUT"):
        inner.tree.interface.new_socket("Image", in_out=side, socket_type="NodeSocketColor")
    inner.tree.interface.new_socket("Height", socket_type="NodeSocketInt")
    picture, height = inner.add("NodeGroupInput").outputs[:2]
    wires = {0: picture, "Y": 225, "Width": 1600, "Height": height, "Alpha Crop": True}
    inner.add("NodeGroupOutput", {0: inner.add("CompositorNodeCrop", wires).outputs[0]})
    builder = TreeBuilder(tree)
    wires = {0: builder.add("CompositorNodeRLayers").outputs[0], "Height": 450}
    builder.feed(output, builder.add("CompositorNodeGroup", wires, node_tree=inner.tree).outputs[0])
    apply_look(shot, load_look("one-bit"))
    with scratch_data():
        alpha = Sampler(shot).light_at(1).image[..., 3]
    rows = np.flatnonzero(alpha.mean(axis=1) > 0.9) / len(alpha)
    assert (rows.min(), rows.max()) == pytest.approx((0.25, 0.75), abs=0.02)
