"""Sizes are for 1080 pixels, so on these 135-pixel frames they are eight times what is measured."""

import bpy
import numpy as np
import pytest
from pictures import flat, only, strongest_wave, stylised
from stages import glowing, stage

from rushing_place.effects.presets import load_look
from rushing_place.errors import UserError
from rushing_place.scene.compositing.stylizer import Stylizer
from rushing_place.scene.look import apply_look, change_settings, has_look, read_look
from scripts.testbed import moves
from scripts.testbed.holding import stroke_error, true_motion
from scripts.testbed.rendering import render, set_engine, set_size
from scripts.testbed.slide import local_mean

HEIGHT = 135
NOISE = np.random.default_rng(0).normal(0, 0.04, (HEIGHT, 160))


def filtered(scene, shown, **values):
    values = {"strokes": False, "radius_along": 64, "radius_across": 64} | values
    return stylised(scene, only("painterly", **values), shown.clip(0, 1))[..., 0] / 255


def test_noise_goes_and_a_slanted_edge_stays_sharp(scene):
    y, x = np.indices(NOISE.shape)
    across = (x - 80) * 0.9 + (y - 67) * 0.44
    clean = np.where(across > 0, 0.8, 0.2)
    error = np.abs(filtered(scene, clean + NOISE) - clean)
    assert error[np.abs(across) > 1.5].max() < 0.1
    assert error[np.abs(across) > 1.5].mean() < 0.01


@pytest.mark.parametrize("slope", [0, 0.3, 1])
def test_a_cable_survives(scene, slope):
    y, x = np.indices(NOISE.shape)
    away = np.abs(y - 67 - (x - 80) * slope) / np.hypot(1, slope)
    found = filtered(scene, 0.8 - 0.6 * (1.3 - away).clip(0, 1))
    assert found[away < 0.3].mean() < 0.35
    assert found[away > 3].min() > 0.76


def test_the_brightest_pixel_spreads_by_the_radius_across_an_edge(scene):
    shown = flat(0.2, 160, HEIGHT)
    shown[:, 80:] = 0.9
    for radius in (2, 4):
        row = filtered(scene, shown, pick="brightest", radius_across=radius * 8, radius_along=1)[60]
        assert (row > 0.55).sum() - 80 == pytest.approx(radius, abs=1)


def test_the_radius_along_smooths_along_lines_only(scene):
    stripes = np.where(np.arange(HEIGHT)[:, None] % 8 < 2, 0.2, 0.8) + NOISE
    short, long = (filtered(scene, stripes, radius_along=each) for each in (8, 64))
    assert long[64].std() < short[64].std() * 0.7
    assert long[64].mean() == pytest.approx(0.2, abs=0.05)


def test_an_even_picture_stays_even_up_to_its_borders(scene):
    look = only("painterly", anchor="screen", relief=0, stroke_scale=100, radius_across=64)
    assert np.abs(stylised(scene, look, flat(0.6, 160, HEIGHT))[..., :3] - 153.0).max() <= 1


def test_highlights_and_transparent_backgrounds_leave_no_fringe(scene):
    stage(scene, (160, HEIGHT), ortho=4)
    scene.render.film_transparent = True
    bpy.ops.mesh.primitive_plane_add(size=2, location=(0, 0, -5))
    glowing(0.3)
    bpy.ops.mesh.primitive_plane_add(size=0.2, location=(0, 0, -4))
    glowing(5000)
    apply_look(scene, only("painterly", relief=0, stroke_scale=64, radius_across=40))
    found = render(scene)
    visible = found[found[..., 3] > 0][:, 0]
    assert visible.min() >= 147
    assert (visible > 152).mean() < 0.04
    assert (found[:15, :, 3] == 0).all()
    # Strokes bleed across the silhouette, so it is no longer straight.
    assert len(set((found[40:95, :, 3] > 127).argmax(axis=1))) > 2


@pytest.mark.parametrize("rotation", [0, 60])
def test_strokes_have_their_rotation_and_width(scene, rotation):
    look = only("painterly", anchor="screen", relief=1, stroke_scale=32, stroke_rotation=rotation)
    found = stylised(scene, look, flat(0.5, HEIGHT, HEIGHT))[..., 0].astype(float)
    up, across = np.gradient(found)
    steepest = np.degrees(np.angle(((across + 1j * up) ** 2).sum())) / 2
    assert (steepest - 90 - rotation + 90) % 180 - 90 == pytest.approx(0, abs=8)
    assert 4 < HEIGHT / strongest_wave(found - np.roll(found, 2, 0))[0] < 24


def test_strokes_follow_a_moving_figure(scene):
    moves.build_set(scene)
    set_size(scene, 320, 180)
    scene.cycles.max_bounces = 0
    scene.camera.driver_add("location", 0).driver.expression = "frame * -0.06"
    truth = true_motion(scene, 6, moves.bending(scene))
    # Near the silhouette, strokes fetch the background's colour.
    truth = truth._replace(region=local_mean(truth.region, 17) > 0.95)
    glowing(0.3)  # so that its shading does not change as it turns
    set_engine(scene, "CYCLES", 2)
    looks = [
        only("painterly", stroke_scale=40, relief=1, anchor=each) for each in ("surface", "screen")
    ]
    on_surface, on_screen = stroke_error(scene, looks, 6, truth)
    assert on_surface < on_screen * 0.5


def overpainted(shown, *settings, alpha=1, **inputs):
    image = np.dstack([shown] * 3 + [np.ones_like(shown) * alpha]).astype(np.float32)
    settings = [f"painterly.{each}" for each in ("anchor=screen", *settings)]
    look = load_look("painterly").with_settings(settings)
    return Stylizer(look)({"image": image, **inputs})[..., :3]


def test_overpainting_varies_hue_and_is_finer_on_the_subject():
    subject = (np.indices((360, 360))[1] >= 180).astype(np.float32)
    found = overpainted(flat(0.5, 360, 360), subject=subject)
    warmth = found[..., 0] - found[..., 2]
    assert warmth.std() > 0.02 and abs(found.mean() - 0.52) < 0.04
    edges = np.hypot(*np.gradient(warmth)) > warmth.std() * 0.3
    assert edges[:, 200:].mean() > edges[:, :160].mean() * 1.3


def test_overpainting_keeps_the_subjects_eyes():
    y, x = np.indices((360, 120))
    pupil = np.hypot(x - 60, y - 180) < 1.6
    found = overpainted(np.where(pupil, 0.1, 0.8), subject=np.ones((360, 120), np.float32))
    assert found[179:182, 59:62].min() < 0.35 and found[170, 50:70].min() > 0.7


PLAIN = "relief=0", "hue_variation=0", "vividness=0", "stroke_intensity=0", "loosen_intensity=0"


@pytest.mark.parametrize("width", [120, 121])
def test_wide_strokes_leave_an_edge_sharp_and_in_its_place(width):
    """They are painted at half size, whose pixels this edge cuts through."""
    shown = np.where(np.indices((360, width))[1] >= 61, 0.8, 0.2)
    row = overpainted(shown, "stroke_scale=78", *PLAIN)[..., 0].mean(axis=0)
    assert row[60] < 0.3 and row[61] > 0.7
    assert np.abs(row - shown[0]).max() < 0.1


def test_wide_strokes_take_no_colour_from_what_is_transparent():
    y, x = np.indices((360, 120))
    is_there = np.hypot(x - 60, y - 180) < 40
    found = overpainted(is_there * 0.6, "stroke_scale=78", *PLAIN, alpha=is_there)
    assert np.abs(found[is_there] - 0.6).max() < 0.02


def test_the_users_own_texture_is_used_and_packed(scene, tmp_path):
    path = tmp_path / "筆 1.png"
    image = bpy.data.images.new("Right", 4, 4)
    image.pixels = [1, 0.5, 0.5, 1] * 16
    image.save(filepath=str(path))
    shown = flat(0.2, 160, HEIGHT)
    shown[:, 80:] = 0.8
    still = {"loosen_intensity": 0, "keep_edges": 0, "stroke_rotation": 0, "anchor": "screen"}
    look = only("painterly", stroke_texture=str(path), stroke_scale=32, stroke_intensity=1, **still)
    stylised(scene, look, shown)
    assert read_look(scene).steps[1].values["stroke_texture"] == str(path)
    path.unlink()
    # Full red fetches from one and a half strokes to the right.
    assert (render(scene)[60, :, 0] > 127).argmax() == 74
    change_settings(scene, ["painterly.stroke_texture="])
    assert not any(node.label == "Stroke Texture" for node in scene.compositing_node_group.nodes)


def test_a_damaged_texture_changes_nothing(scene, tmp_path):
    path = tmp_path / "brush.png"
    path.write_text("not a picture")
    with pytest.raises(UserError, match=r"brush\.png"):
        apply_look(
            scene, load_look("painterly").with_settings([f"painterly.stroke_texture={path}"])
        )
    assert not has_look(scene)
