"""Ink is exact, and the file stands alone."""

import bpy
import numpy as np
import pytest
from pictures import colours, only, stylised
from stages import ENGINES
from stock import run_in_stock_blender

from rushing_place.blender.images import image_pixels
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.scene.look import apply_look, change_settings
from scripts.testbed.rendering import render, set_engine, set_size


def inked(preset, ink, paper):
    look = load_look(preset)
    effect = look.steps[1].effect.name
    exact = ["hatching.smooth=off", "outline.smooth=off"] if preset == "cross-hatch" else []
    return look.with_settings([f"{effect}.ink={ink}", f"{effect}.paper={paper}", *exact])


@pytest.fixture(autouse=True)
def small(scene):
    set_size(scene, 160, 90)
    set_engine(scene, "CYCLES", 4)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("preset", ["rushing-place", "one-bit", "halftone", "cross-hatch"])
def test_a_render_holds_just_the_two_chosen_colours(scene, engine, preset):
    set_engine(scene, engine, 2)
    apply_look(scene, inked(preset, "#ff0000", "#01feff"))
    assert colours(render(scene)) == {(255, 0, 0), (1, 254, 255)}


def test_every_byte_survives_the_way_out(scene):
    ramp = np.arange(256)[None].repeat(4, axis=0)
    assert (stylised(scene, only("levels"), ramp / 255)[..., 0] == ramp).all()


def test_ink_is_exact_in_a_wide_working_space(scene):
    bpy.ops.wm.set_working_color_space(working_space="ACEScg")
    apply_look(scene, inked("halftone", "#ff0000", "#10e040"))
    assert colours(render(scene)) == {(255, 0, 0), (16, 224, 64)}


def test_alpha_is_kept_and_soft_edges_hold_the_same_inks(scene):
    scene.render.film_transparent = True
    alpha = render(scene)[..., 3]
    apply_look(scene, inked("rushing-place", "#203040", "#ffe0c0"))
    found = render(scene)
    assert ((alpha > 0) & (alpha < 255)).any()
    # Only the contour, which is opaque, adds to the film's own alpha.
    added = found[found[..., 3] != alpha]
    assert {tuple(each) for each in added.tolist()} == {(32, 48, 64, 255)}
    change_settings(scene, ["outline.enabled=false"])
    found = render(scene)
    assert np.array_equal(found[..., 3], alpha)
    assert colours(found[alpha > 0]) == {(32, 48, 64), (255, 224, 192)}


RENDER_EVERY_SCENE = """
import bpy, sys
assert not any("rushing_place" in name for name in sys.modules)
bpy.ops.wm.open_mainfile(filepath=sys.argv[-1], use_scripts=False)
assert not bpy.data.libraries
for scene in bpy.data.scenes:
    scene.render.filepath = "//" + scene.name
    bpy.ops.render.render(write_still=True, scene=scene.name)
"""


def test_a_saved_shot_renders_the_same_without_the_extension(scene, tmp_path):
    scene.render.pixel_aspect_x = 1.5
    expected = {}
    for preset in shipped_looks():
        copy = scene.copy()
        copy.name = preset
        apply_look(copy, load_look(preset))
        expected[preset] = render(copy)
    shot = tmp_path / "shot.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(shot), copy=True)
    run_in_stock_blender(RENDER_EVERY_SCENE, shot)
    for preset, pixels in expected.items():
        assert np.array_equal(np.rint(image_pixels(tmp_path / f"{preset}.png") * 255), pixels), (
            preset
        )
