"""Flat colour, and the clean steps of light that marks share with it."""

import bpy
import numpy as np
import pytest
from pictures import only

from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.stylizer import Stylizer
from rushing_place.scene.look import apply_look, exposure_socket
from scripts.testbed.line_quality import straightness
from scripts.testbed.rendering import linear, render, set_engine, set_size

PLAIN = {"lift_darks": 0, "simplify": 0, "warmth": 0}


def surface(colour, light, size=(270, 120), **passes):
    """Inputs of a wall. The colour is as displayed, and either may vary across it."""
    return {
        "image": np.full((*size, 4), 128, np.uint8) | np.uint8((0, 0, 0, 255)),
        "depth": np.full(size, 5, np.float32),
        "surface_colour": (np.ones((*size, 3)) * linear(np.array(colour))).astype(np.float32),
        "light": (np.ones((*size, 3)) * np.array(light)[..., None]).astype(np.float32),
        **passes,
    }


def flat(inputs, **values):
    return Stylizer(only("flat_colour", **PLAIN | values))(inputs)[..., :3].astype(int)


def test_a_ramp_of_light_becomes_steps_of_tint():
    light = np.geomspace(2.5, 0.05, 120)
    row = flat(surface((0.6, 0.6, 0.6), light), shade_tint="#8080ff", deep_shade=1)[100]
    lit, shade, deep = row[10], row[62], row[110]
    assert lit == pytest.approx([153] * 3, abs=1) and shade == pytest.approx([77, 77, 153], abs=1)
    assert deep[0] < 40 and deep[2] == pytest.approx(153, abs=1)
    on_a_step = [any((each == step).all() for step in (lit, shade, deep)) for each in row]
    assert np.mean(on_a_step) > 0.94
    assert np.abs(light[row[:, 0] < 115].max() / 0.55 - 1) < 0.05


def test_the_second_step_and_the_highlight_are_optional():
    inputs = surface((0.6, 0.6, 0.6), np.geomspace(2.5, 0.05, 120))
    row = flat(inputs, deep_shade=0, highlight=0.5, highlight_tint="#ffffff")[100]
    assert (row[62] == row[110]).all() and row[5] == pytest.approx([204] * 3, abs=1)


def test_the_edge_of_noisy_shade_is_a_clean_line():
    rows, columns = np.indices((540, 120))
    light = 0.55 * 2 ** np.clip((rows - 270 - columns * 0.06) / 8, -1, 1)
    light *= np.random.RandomState(1).lognormal(0, 0.15, light.shape)
    grey = flat(surface((1, 1, 1), light, light.shape), shade_tint="#000000")[240:300, :, 0] / 255
    assert straightness(np.abs(np.diff(grey, axis=0))) < 0.5
    assert (np.abs(np.diff(grey, axis=0)).sum(axis=0) < 1.02).all()


def test_skin_shades_warm():
    red, green, blue = flat(surface((0.98, 0.85, 0.72), 0.3), warmth=1)[100, 60]
    assert red > green + 45 and green > blue


def test_simplifying_flattens_grain_and_keeps_shapes():
    grey = np.where(np.arange(120) < 60, 0.3, 0.7) + np.random.RandomState(1).normal(
        0, 0.02, (540, 120)
    )
    inputs = surface(grey[..., None], 1, grey.shape)
    before, after = (flat(inputs, simplify=amount)[..., 0] for amount in (0, 0.5))
    assert after[:, :50].std() < before[:, :50].std() / 4
    assert after[:, 61].mean() - after[:, 58].mean() > 95


def test_a_coloured_lamp_tints_and_daylight_does_not():
    inputs = surface((0.8, 0.8, 0.8), 1)
    inputs["light"][:, :60], inputs["light"][:, 60:] = (1.6, 0.7, 0.2), (0.85, 0.95, 1.1)
    lamp, day = flat(inputs)[100, [20, 100]]
    assert lamp[0] > lamp[2] + 40 and day == pytest.approx([204] * 3, abs=1)


def test_fog_and_a_fade_to_black_still_show():
    inputs = surface((1, 0, 0), 1, haze=np.full((270, 120), 1, np.float32))
    assert flat(inputs)[100, 60] == pytest.approx([128] * 3, abs=1)
    inputs = surface((1, 0, 0), 1)
    inputs["image"][..., :3] = 0
    assert flat(inputs).max() == 0


def test_a_small_thing_against_a_black_sky_is_not_taken_for_a_fade():
    inputs = surface((0.6, 0.6, 0.6), 1)
    is_sky = np.ones((270, 120), bool)
    is_sky[130:140, 55:65] = False
    inputs["image"][is_sky, :3], inputs["depth"][is_sky] = 0, 1e10
    assert flat(inputs)[135, 60] == pytest.approx([153] * 3, abs=1)


def test_a_dark_part_of_the_picture_is_no_fade():
    inputs = surface((0.6, 0.6, 0.6), 1)
    inputs["image"][:200, :, :3] = 0
    assert np.ptp(flat(inputs)) <= 1 and flat(inputs).max() == 153


@pytest.mark.parametrize(("unlit_rows", "is_darker"), [(40, False), (230, True)])
def test_a_set_that_is_mostly_unlit_is_evenly_dark_up_to_the_light(unlit_rows, is_darker):
    is_unlit = np.indices((270, 120))[0] < unlit_rows
    inputs = surface((0.6, 0.6, 0.6), np.where(is_unlit, 0.002, 1))
    inputs["image"][is_unlit, :3] = 0
    inputs["subject"] = np.zeros((270, 120), np.float32)
    inputs["subject"][:30, :20] = 1
    picture = flat(inputs, shade_tint="#ccccff", deep_shade=0)[..., 0]
    dark = picture[: unlit_rows - 8, 40:]
    assert picture[10, 8] == pytest.approx(122, abs=2) and picture[unlit_rows + 8 :].min() > 150
    assert np.ptp(dark) < 4 and dark.mean() == pytest.approx(40 if is_darker else 122, abs=4)


def test_a_set_darkens_by_degrees_as_its_lights_dim():
    lights = 0.04 * 0.5 ** np.arange(0, 4, 0.5)
    tones = np.array([flat(surface((0.6, 0.6, 0.6), each))[100, 60, 0] for each in lights])
    assert tones[-1] < tones[0] * 0.4 and (tones[1:] > tones[:-1] * 0.65).all()


def test_a_trace_of_coloured_light_tints_nothing():
    inputs = surface((0.6, 0.6, 0.6), 1)
    inputs["light"][:40] = 0.002, 0, 0
    red, green, _ = flat(inputs, light_colour=1, shade_tint="#cccccc")[15, 60]
    assert red == green


def test_the_set_can_be_shaded_in_gradients_while_the_subject_keeps_its_step():
    inputs = surface((0.6, 0.6, 0.6), np.geomspace(1.2, 0.25, 120))
    inputs["subject"] = (np.indices((270, 120))[0] < 135).astype(np.float32)
    subject, set_ = flat(inputs, soft_set=1, deep_shade=0)[[60, 200], :, 0]
    assert np.ptp(subject) == np.ptp(set_) > 30
    assert np.abs(np.diff(subject)).max() > 10 and np.abs(np.diff(set_)).max() <= 2


def test_poster_colour_makes_steps_of_a_gradient_and_leaves_a_plain_colour():
    shades = np.linspace(0.45, 1, 160)[:, None] * (0.9, 0.6, 0.3)
    inputs = surface(shades, 1, (540, 160), subject=np.ones((540, 160), np.float32))
    smooth, stepped = (
        flat(inputs, simplify=0.4, poster_colour=each)[270, 20:-20] for each in (0, 0.5)
    )
    on_a_step = np.abs(stepped[8:] - stepped[:-8]).max(axis=-1) <= 3
    assert on_a_step.mean() > 0.75 and (smooth[8:, 0] - smooth[:-8, 0] > 4).all()
    assert stepped[:, 0] / stepped[:, 2] == pytest.approx(3, abs=0.1)
    plain = flat(surface((0.8, 0.4, 0.2), 1), simplify=0.4, poster_colour=1)
    assert np.abs(plain - (204, 102, 51)).max() <= 1


def test_poster_colour_leaves_the_sky_its_gradient():
    shades = np.linspace(0.45, 1, 160)[:, None] * (0.5, 0.7, 0.9)
    inputs = surface(shades, 1, (540, 160), depth=np.full((540, 160), 1e10, np.float32))
    row = flat(inputs, simplify=0.4, poster_colour=1)[270, 20:-20]
    assert np.abs(row - shades[20:-20] * 255).max() <= 3


def figure(light):
    """A grey subject in the middle of a grey wall, whose light falls off to the right."""
    subject = np.zeros((270, 240), np.float32)
    subject[40:230, 60:180] = 1
    return surface((0.5,) * 3, np.geomspace(2, 0.5, 240) * light, subject.shape, subject=subject)


@pytest.mark.parametrize("light", [0.1, 4])
def test_a_modelled_subject_has_two_sides_in_any_light(light):
    plain, modelled = (
        flat(figure(light), deep_shade=0, model_subject=each)[135, :, 0] for each in (0, 1)
    )
    assert plain[70] == plain[174] and modelled[70] > modelled[174] + 25
    assert (plain[:50] == modelled[:50]).all()


def test_a_flat_face_of_a_modelled_subject_has_one_step_whatever_is_beside_it():
    light, subject = np.ones(480), np.zeros((270, 480), np.float32)
    light[:150], light[330:], subject[40:230, 60:420] = 8, 0.5, 1
    inputs = surface((0.5,) * 3, light, subject.shape, subject=subject)
    face = flat(inputs, deep_shade=0, model_subject=1)[50:220, 160:320]
    assert np.ptp(face, axis=(0, 1)).max() <= 1


def test_air_pales_the_set_but_not_a_subject_that_is_as_far_away():
    inputs = figure(4) | {"depth": np.full((270, 240), 50, np.float32)}
    paled = (flat(inputs, air=1) - flat(inputs))[135, :, 2]
    assert paled[:50].min() > 80 and not paled[70:170].any()


def test_a_rim_lies_inside_the_subjects_lit_edge():
    values = {"model_subject": 1, "highlight_stops": 0.1, "rim": True}
    plain, lit = (flat(figure(1), highlight=each, **values)[135, :, 0] for each in (0, 1))
    (rim,) = np.nonzero(lit > plain + 30)
    assert 1 <= len(rim) <= 6 and 60 <= rim.min() <= rim.max() < 68


def test_a_pale_set_is_lighter_by_day_and_darker_at_night_and_spares_the_subject():
    day, night = (flat(figure(each), pale_set=1) - flat(figure(each)) for each in (0.6, 0.02))
    warm, cool = day[135, [10, 230]]
    assert warm[0] > warm[2] > 20 and cool[2] > cool[0] + 15
    assert (
        night[135, 10].max() < -10 and not day[135, 70:110].any() and not night[135, 70:170].any()
    )


def test_only_a_blue_sky_is_graded():
    sky = {"depth": np.full((270, 120), 1e10, np.float32)}
    column = flat(surface((0.6, 0.7, 0.85), 1, **sky), sky_gradient=1)[:, 60]
    palest, deepest = column[:, 0].max(), column[:, 0].min()
    assert palest > 200 and deepest < 100 and column[:, 2].min() > 215
    for colour in (
        (0.05, 0.08, 0.2),
        (0.9, 0.6, 0.4),
        (0.5,) * 3,
        (0.5, 0.8, 0.8),
        (0.7, 0.5, 0.9),
    ):
        inputs = surface(colour, 1, **sky)
        assert (flat(inputs, sky_gradient=1) == flat(inputs)).all()


def test_a_grainy_edge_is_smoothed_along_its_length_and_stays_sharp():
    grey = np.where(np.arange(120) < 60, 0.2, 0.8) * np.ones((270, 1))
    grey[:, 60] = np.random.RandomState(1).normal(0.5, 0.06, 270)
    after = flat(surface(grey[..., None], 1))[..., 0] / 255
    unpolished = flat(surface(grey[..., None], 1), polish=False)[..., 0] / 255
    assert after[:, 60].std() < 0.035 and unpolished == pytest.approx(grey, abs=0.005)
    assert after[:, [59, 61]].mean(axis=0) == pytest.approx([0.2, 0.8], abs=0.02)


def sunlit_cube(scene):
    set_size(scene, 160, 90)
    set_engine(scene, "CYCLES", 16)
    scene.objects["Light"].data.type = "SUN"
    scene.objects["Light"].data.energy = 4
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, -1))
    shader = scene.objects["Cube"].active_material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Specular IOR Level"].default_value = 0
    shader.inputs[0].default_value = (*linear(np.array([0.2, 0.6, 0.9])), 1)


def test_a_lit_face_has_its_materials_own_colour(scene):
    sunlit_cube(scene)
    apply_look(scene, only("flat_colour", **PLAIN))
    assert render(scene)[65, 80, :3] == pytest.approx([51, 153, 230], abs=3)
    exposure_socket(scene).default_value = -12
    assert render(scene)[..., :3].max() < 16


def test_anime_hardly_changes_with_the_noise(scene):
    sunlit_cube(scene)
    set_size(scene, 320, 180)
    apply_look(scene, load_look("anime"))
    first = render(scene).astype(int)
    scene.cycles.seed = 1
    assert (np.abs(render(scene) - first).max(axis=-1) > 16).mean() < 0.005
