"""Removing a look, or an outline, hands back what the user did while it was there."""

from itertools import permutations

import bpy
import numpy as np
import pytest
from pictures import only

from rushing_place.blender.keyframes import all_curves
from rushing_place.scene.compositing.host_tree import find_look_tree, look_tree, with_role
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, exposure_socket, remove_look, view_transform_node
from scripts.testbed.rendering import new_tree, render, scale_lights, set_engine, set_size

ops = bpy.ops.rushing_place


@pytest.fixture(autouse=True)
def small(scene):
    set_size(scene, 32, 18)
    set_engine(scene, "CYCLES", 1)
    scene.render.dither_intensity, scene.frame_end = 0, 9


def exposures(scene):
    found = []
    for frame in (1, 9):
        scene.frame_set(frame)
        found.append(scene.view_settings.exposure)
    return pytest.approx(found, abs=1e-4)


def key(owner, name, first, last):
    for frame, value in ((1, first), (9, last)):
        setattr(owner, name, value)
        owner.keyframe_insert(name, frame=frame)


def type_a_value(socket):
    socket.driver_remove("default_value")
    socket.id_data.animation_data_clear()
    socket.default_value = 1.5
    return [1.5, 1.5]


def key_a_fade(socket):
    socket.id_data.animation_data_clear()
    key(socket, "default_value", 2, -8)
    return [2, -8]


def key_a_strip(socket):
    key_a_fade(socket)
    animation = socket.id_data.animation_data
    animation.nla_tracks.new().strips.new("Fade", 1, animation.action)
    animation.action = None
    return [2, -8]


def add_a_driver(socket):
    socket.id_data.animation_data_clear()
    socket.driver_add("default_value").driver.expression = "frame / 2"
    return [0.5, 4.5]


def had_keys(scene):
    key(scene.view_settings, "exposure", -1, 1)


def had_a_strip(scene):
    had_keys(scene)
    scene.animation_data.nla_tracks.new().strips.new("Own", 1, scene.animation_data.action)
    scene.animation_data.action = None


def had_a_driver(scene):
    scene.driver_add("view_settings.exposure").driver.expression = "frame / 9"


@pytest.mark.parametrize("before", [lambda scene: None, had_keys, had_a_strip, had_a_driver])
@pytest.mark.parametrize("change", [type_a_value, key_a_fade, key_a_strip, add_a_driver])
def test_exposure_set_under_tone_becomes_the_scenes(scene, before, change):
    before(scene)
    ops.apply_look(preset="halftone")
    expected = change(exposure_socket(scene))
    ops.remove_look()
    assert expected == exposures(scene)


@pytest.mark.parametrize("before", [lambda scene: None, had_keys, had_a_strip, had_a_driver])
def test_what_fit_tones_added_goes_with_the_look(scene, before):
    scale_lights(scene, 1 / 64)
    before(scene)
    scene.frame_end = 2
    own, curves = exposures(scene).expected, all_curves(scene, "view_settings.exposure")
    ops.apply_look(preset="halftone")
    ops.fit_tones()
    assert exposure_socket(scene).default_value > 2
    ops.remove_look()
    assert own == exposures(scene)
    assert all_curves(scene, "view_settings.exposure") == curves


def test_an_exposure_typed_after_a_fit_is_the_users(scene):
    scale_lights(scene, 1 / 64)
    scene.frame_end = 1
    ops.apply_look(preset="halftone")
    ops.fit_tones()
    exposure_socket(scene).default_value = 3
    ops.remove_look()
    assert scene.view_settings.exposure == 3


def test_the_picture_stays_as_the_whole_head_last_showed_it(scene):
    view = scene.view_settings
    view.gamma, view.use_white_balance, view.use_curve_mapping = 1.2, True, True
    view.curve_mapping.curves[0].points.new(0.5, 0.3)
    apply_look(scene, only("levels"))
    head = {node.label: node for node in look_tree(scene).nodes}
    head["View Transform"].view_settings.view_transform = "Filmic"
    head["View Transform"].view_settings.look = "High Contrast"
    head["View Gamma"].inputs[1].default_value = 0.8
    temperature = next(s for s in head["White Balance"].inputs if "Input Temp" in s.identifier)
    temperature.default_value = 4000
    curves = head["View Curves"].mapping.curves
    curves[0].points.remove(curves[0].points[1])
    curves[3].points.new(0.2, 0.4)
    head["View Curves"].mapping.update()
    shown = render(scene).astype(int)
    remove_look(scene)
    assert (view.view_transform, view.look) == ("Filmic", "High Contrast")
    assert np.abs(render(scene) - shown).max() <= 1


@pytest.mark.parametrize(
    ("chosen", "display", "view"),
    [
        ("AgX", "Rec.2100-PQ", "AgX - SDR"),
        ("Standard", "Rec.2100-PQ", "Standard"),
        ("Filmic", "sRGB", "Filmic"),
    ],
)
def test_a_view_chosen_under_tone_returns_on_the_scenes_display(scene, chosen, display, view):
    scene.display_settings.display_device = "Rec.2100-PQ"
    scene.view_settings.view_transform = "AgX - SDR"
    ops.apply_look(preset="halftone")
    view_transform_node(scene).view_settings.view_transform = chosen
    ops.remove_look()
    assert scene.display_settings.display_device == display
    assert scene.view_settings.view_transform == view


def test_settings_changed_in_blenders_own_panels_stay(scene):
    ops.apply_look(preset="stipple")
    scene.view_settings.view_transform, scene.render.dither_intensity = "Filmic", 0.5
    had_keys(scene)
    ops.remove_look()
    assert (scene.view_settings.view_transform, scene.render.dither_intensity) == ("Filmic", 0.5)
    assert exposures(scene) == [-1, 1]


def test_a_scene_that_shares_the_exposures_action_keeps_its_fade(scene):
    had_keys(scene)
    other = scene.copy()
    other.animation_data.action = scene.animation_data.action
    ops.apply_look(preset="halftone")
    assert not all_curves(other, "view_settings.exposure")[0].mute


@pytest.mark.parametrize("through", ["own", "ours"])
def test_a_pass_that_the_users_nodes_now_read_stays_on(scene, through):
    tree, output = new_tree(scene)
    layers = tree.nodes.new("CompositorNodeRLayers")
    tree.links.new(layers.outputs[0], output)
    ops.apply_look(preset="rushing-place")
    if through == "ours":
        tree = look_tree(scene)
        layers = with_role(tree, "passes")
    viewer = tree.nodes.new("CompositorNodeViewer")
    tree.links.new(layers.outputs["Depth"], viewer.inputs[0])
    ops.remove_look()
    layer = scene.view_layers[0]
    assert (layer.use_pass_z, layer.use_pass_normal) == (True, False)
    assert viewer.inputs[0].links[0].from_socket.name == "Depth"


def test_a_cryptomatte_of_the_users_keeps_its_pass(scene):
    ops.apply_look(preset="halftone")
    limit_effect(scene, 1, [scene.objects["Cube"]])
    matte = look_tree(scene).nodes.new("CompositorNodeCryptomatteV2")
    matte.scene, matte.layer_name = scene, "ViewLayer.CryptoObject"
    ops.remove_look()
    assert scene.view_layers[0].use_pass_cryptomatte_object


def test_a_tree_that_was_switched_off_is_not_dropped(scene):
    tree, _ = new_tree(scene)
    scene.render.use_compositing = False
    ops.apply_look(preset="halftone")
    look_tree(scene).nodes.new("CompositorNodeBlur")
    ops.remove_look()
    assert tree.users and not scene.render.use_compositing


def test_a_look_and_an_adaptive_outline_leave_nothing_in_any_order(scene):
    features = {
        "look": (lambda: ops.apply_look(preset="rushing-place"), ops.remove_look),
        "line": (lambda: ops.add_outline(adaptive=True), ops.remove_outline),
    }
    scene.render.use_compositing, layer = False, scene.view_layers[0]
    for coming in permutations(features):
        for going in permutations(features):
            for name in coming:
                features[name][0]()
            features[going[0]][1]()
            assert scene.render.use_compositing and layer.use_pass_z, (coming, going)
            features[going[1]][1]()
            assert not (scene.render.use_compositing or layer.use_pass_z), (coming, going)
            assert find_look_tree(scene) is None, (coming, going)


@pytest.mark.parametrize("is_reopened", [False, True])
def test_the_outputs_own_colour_settings_come_back_whole(scene, tmp_path, is_reopened):
    output = scene.render.image_settings
    output.color_management, scene.view_settings.view_transform = "OVERRIDE", "Standard"
    view = output.view_settings
    view.view_transform, view.look, view.exposure, view.gamma = "AgX", "AgX - Punchy", 1, 1.5
    view.use_white_balance = view.use_curve_mapping = True
    view.white_balance_temperature = 4000
    view.curve_mapping.curves[3].points.new(0.5, 0.25)
    apply_look(scene, only("halftone"))
    if is_reopened:
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    scenes = set(bpy.data.scenes)
    remove_look(scene := bpy.context.scene)
    output, view = scene.render.image_settings, scene.render.image_settings.view_settings
    assert (output.color_management, scene.view_settings.view_transform) == ("OVERRIDE", "Standard")
    assert (view.view_transform, view.look) == ("AgX", "AgX - Punchy")
    assert (view.exposure, view.gamma, view.white_balance_temperature) == (1, 1.5, 4000)
    assert view.use_white_balance and view.use_curve_mapping
    assert view.curve_mapping.curves[3].points[1].location[:] == (0.5, 0.25)
    assert set(bpy.data.scenes) == scenes
