"""Looks on other displays, in other working spaces and under other OCIO configs."""

import json
from pathlib import Path

import bpy
import numpy as np
import pytest
from pictures import only
from stock import run_in_stock_blender

import rushing_place
from rushing_place.blender.versions import is_edited
from rushing_place.scene import library
from rushing_place.scene.look import apply_look, view_transform_node
from scripts.testbed.rendering import render, set_engine, set_size

RELEASED = Path(__file__).with_name("released") / "0.1.0/shot.blend"


@pytest.mark.parametrize(
    ("display", "view", "on_srgb"),
    [
        ("Display P3", "Standard", "Standard"),
        ("Rec.1886", "AgX", "AgX"),
        ("Rec.2020", "ACES 2.0", "ACES 2.0"),
        ("Rec.2100-PQ", "AgX - HDR 1000 nits", "AgX"),
        ("Rec.2100-HLG", "Standard", "Standard"),
    ],
)
def test_effects_see_the_scene_as_an_srgb_display_shows_it(scene, display, view, on_srgb):
    set_size(scene, 16, 9)
    set_engine(scene, "CYCLES", 1)
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.8, 0.01, 0.01, 1)
    scene.render.dither_intensity, scene.view_settings.view_transform = 0, on_srgb
    expected = render(scene).astype(int)
    scene.display_settings.display_device, scene.view_settings.view_transform = display, view
    apply_look(scene, only("levels"))
    assert np.abs(render(scene) - expected).max() <= 1


def test_a_look_that_kept_another_display_is_mended_by_applying_again(scene):
    apply_look(scene, only("levels"))
    view_transform_node(scene).display_settings.display_device = "Display P3"
    apply_look(scene, only("levels"))
    assert view_transform_node(scene).display_settings.display_device == "sRGB"


@pytest.mark.parametrize("space", ["ACEScg", "Linear Rec.2020"])
@pytest.mark.parametrize("is_set_first", [False, True])
def test_a_working_space_is_no_edit_but_a_changed_colour_is(space, is_set_first):
    if is_set_first:
        bpy.ops.wm.set_working_color_space(working_space=space)
    for path in (library.ASSETS / "nodes").glob("*.blend"):
        library.node_group(path.stem)
    library.library_group("dither")
    if not is_set_first:
        bpy.ops.wm.set_working_color_space(working_space=space)
    assert [block.name for block in library.our_blocks() if is_edited(block)] == []
    water = library.node_group("water")
    colours = (s for s in water.interface.items_tree if "Color" in getattr(s, "socket_type", ""))
    next(colours).default_value[1] += 0.01
    assert is_edited(water)


def test_a_released_shot_in_acescg_reads_as_unedited():
    bpy.ops.wm.open_mainfile(filepath=str(RELEASED))
    bpy.ops.wm.set_working_color_space(working_space="ACEScg")
    assert [block.name for block in library.our_blocks() if is_edited(block)] == []


# A config is read as Blender starts, so these need another Blender.
UNDER_A_CONFIG = """
import bpy, importlib, json, sys
extension, released, out = sys.argv[-3:]
bpy.ops.preferences.addon_enable(module=extension)
look, library, versions, images = (
    importlib.import_module(f"{extension}.{name}")
    for name in ("scene.look", "scene.library", "blender.versions", "blender.images")
)
ops, found = bpy.ops.rushing_place, {}

def rendered():
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_x, scene.render.resolution_y, scene.render.filepath = 48, 27, out
    bpy.ops.render.render(write_still=True)
    pixels = images.image_pixels(out + ".png")[..., :3].reshape(-1, 3)
    return (pixels * 255).round().astype(int).tolist()

try:
    scene = bpy.context.scene
    scene.render.dither_intensity, scene.frame_end = 0, 1
    found["plain"] = rendered()
    ops.apply_look(preset="one-bit")
    look.change_settings(scene, ["dither.enabled=false"])
    found["unchanged"] = rendered()
    look.change_settings(scene, ["dither.enabled=true", "dither.ink=#ff0000", "dither.paper=#10e040"])
    ops.fit_tones()
    found["inked"] = rendered()
    ops.add_tree()
    found["faults"] = look.disturbances(scene) + [
        each.name for each in library.our_blocks()
        if versions.is_edited(each) or (each.id_type == "IMAGE" and not each.colorspace_settings.is_data)
    ]
    bpy.ops.wm.open_mainfile(filepath=released)
    found["named"] = look.disturbances(bpy.context.scene)
    ops.fix_colour()
    found["released"] = rendered()
except RuntimeError as error:
    found["error"], found["trees"] = str(error), len(bpy.data.node_groups)
open(out, "w").write(json.dumps(found))
"""  # noqa: E501


def under(config, tmp_path, monkeypatch):
    monkeypatch.setenv("OCIO", str(config))
    run_in_stock_blender(UNDER_A_CONFIG, rushing_place.__name__, RELEASED, tmp_path / "found")
    return json.loads((tmp_path / "found").read_text())


@pytest.mark.parametrize("config", ["studio-config-latest", "cg-config-v1.0.0_aces-v1.3_ocio-v2.1"])
def test_looks_work_under_the_aces_configs(config, tmp_path, monkeypatch):
    found = under(f"ocio://{config}", tmp_path, monkeypatch)
    assert "error" not in found and found["faults"] == []
    assert np.abs(np.array(found["plain"]) - found["unchanged"]).max() <= 1
    assert set(map(tuple, found["inked"])) == {(255, 0, 0), (16, 224, 64)}
    assert "OCIO Config" in found["named"]
    assert [16, 32, 80] in found["released"] and [244, 236, 216] in found["released"]


BARE_CONFIG = """ocio_profile_version: 2
roles: {default: linear, scene_linear: linear, data: raw, color_picking: linear, texture_paint: linear,
  default_byte: linear, default_float: linear, default_sequencer: linear}
displays:
  sRGB:
    - !<View> {name: Film, colorspace: linear}
colorspaces:
  - !<ColorSpace> {name: linear}
  - !<ColorSpace> {name: raw, isdata: true}
"""  # noqa: E501


def test_another_config_is_told_what_it_lacks(tmp_path, monkeypatch):
    (tmp_path / "bare.ocio").write_text(BARE_CONFIG)
    found = under(tmp_path / "bare.ocio", tmp_path, monkeypatch)
    assert "lacks a view without tone mapping" in found["error"]
    assert "'Un-tone-mapped'" in found["error"] and found["trees"] == 0
