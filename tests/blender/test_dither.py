import numpy as np
import pytest
from pictures import flat, only, paper, patches, shares

from rushing_place.scene.compositing.stylizer import Stylizer
from scripts.testbed.rendering import linear

TONES = np.linspace(0, 1, 11)


def test_the_five_zones(scene):
    tones = [0, 0.18, 0.45, 0.62, 0.9]
    darkest, dark, mid, light, brightest = shares(paper(scene, only("dither"), patches(tones)), 5)
    assert darkest == pytest.approx(0.012, abs=0.003)
    assert dark == 0
    assert 0.2 < mid < 0.5
    assert 0.85 < light < 0.97
    assert brightest == 1


def test_boundaries_densities_and_responses_are_controls(scene):
    look = only(
        "dither",
        **{"dark_start": 0.2, "mid_start": 0.3, "light_start": 0.4, "bright_start": 0.8},
        **{"darkest_density": 0.4, "darkest_response": 1, "light_density": 0.4},
        **{"light_response": 3, "mid_density": 1},
    )
    found = shares(paper(scene, look, patches([0.1, 0.25, 0.3999, 0.6, 0.81])), 5)
    # Halfway through its zone, a response of 3 has gone a quarter of the way.
    assert found == pytest.approx([0.2, 0, 1, 1 - 0.4 * 0.75, 1], abs=0.01)


def test_dot_size_makes_round_dots_in_their_cells(scene):
    look = only("dither", density=12, dot_size=0.5, darkest_density=1)
    assert paper(scene, look, flat(0)).mean() == pytest.approx(np.pi * 0.5**2 / 2, abs=0.02)


def test_one_bit_keeps_linear_luminance_and_clean_ends(scene):
    found = shares(paper(scene, "one-bit", patches(TONES)), len(TONES))
    assert found == pytest.approx(linear(TONES), abs=0.01)
    assert (found[0], found[-1]) == (0, 1)


@pytest.mark.parametrize("pattern", ["bayer", "blue-noise"])
def test_patterns_keep_display_tone(scene, pattern):
    found = shares(paper(scene, only("dither", pattern=pattern), patches(TONES)), len(TONES))
    assert found == pytest.approx(TONES, abs=0.01)
    assert (found[0], found[-1]) == (0, 1)


def test_tone_weighs_the_primaries(scene):
    primaries = np.repeat(np.eye(3)[None], 128, axis=1).repeat(128, axis=0)
    found = shares(paper(scene, only("dither", pattern="bayer"), primaries), 3)
    assert found == pytest.approx([0.299, 0.587, 0.114], abs=0.005)


@pytest.mark.parametrize(("height", "cell"), [(100, 1), (210, 2), (330, 3)])
@pytest.mark.parametrize("pattern", ["blue-noise", "bayer"])
def test_cells_are_whole_pixels_even_on_a_noisy_picture(scene, pattern, height, cell):
    noise = np.random.default_rng(0).random((height, 120))
    found = paper(scene, only("dither", pattern=pattern, density=100), noise)
    corners = found[::cell, ::cell]
    assert np.array_equal(found, np.kron(corners, np.ones((cell, cell), bool)))
    assert (corners[:, ::2] != corners[:, 1::2]).any()


@pytest.mark.parametrize(
    ("greys", "rows", "of_subject", "solid"),
    [
        ((60, 170), 4, 120, 0),
        ((140, 255), 4, 120, 255),
        ((60, 170), 4, 20, 255),
        ((115, 115), 4, 120, None),
        ((40, 255), 4, 120, None),
        ((255, 110), 108, 120, None),  # a horizon
    ],
)
def test_a_busy_set_settles_to_a_solid_just_behind_the_subject(greys, rows, of_subject, solid):
    subject = np.zeros((216, 240), np.float32)
    subject[:, 60:100] = 1
    image = np.full((216, 240, 4), 255, np.uint8)
    image[..., :3] = np.resize(np.repeat(greys, rows), 216)[:, None, None]
    image[:, 60:100, :3] = of_subject
    inputs = {"image": image, "subject": subject, "depth": 9 - subject * 5}
    plain, calm = (Stylizer(only("dither", calm=each))(inputs)[..., 0] for each in (0, 1))
    differs = (plain != calm).any(axis=0)
    assert not differs[60:100].any() and not differs[140:].any()
    assert not differs.any() if solid is None else (calm[:, 100:103] == solid).all()


def test_fill_light_opens_the_subjects_shade_but_not_its_blacks_or_the_set():
    image, subject = np.full((216, 240, 4), 255, np.uint8), np.zeros((216, 240), np.float32)
    image[:108, :, :3], image[108:, :, :3], subject[:, :120] = 64, 25, 1
    inputs = {"image": image, "subject": subject}
    filled = Stylizer(only("dither", fill_light=0.55))(inputs)[..., 0] / 255
    assert filled[:108, :120].mean() > 0.1 and not filled[108:].any() and not filled[:, 120:].any()


def test_fill_light_leaves_no_dots_in_a_soft_shadow_on_a_pale_face():
    image = np.full((1080, 200, 4), 170, np.uint8)
    image[..., 3], image[:, 96:104, :3] = 255, 140
    inputs = {"image": image, "subject": np.ones((1080, 200), np.float32)}
    plain, filled = (Stylizer(only("dither", fill_light=each))(inputs)[..., 0] for each in (0, 0.8))
    assert plain[:, 96:104].mean() < 235 and filled.min() == 255


def test_fill_light_darkens_a_small_feature_on_a_pale_face_and_lightens_broad_shade():
    image = np.full((1080, 200, 4), 220, np.uint8)
    image[..., 3], image[:, 40:44, :3], image[:, 100:, :3] = 255, 120, 120
    inputs = {"image": image, "subject": np.ones((1080, 200), np.float32)}
    plain, filled = (Stylizer(only("dither", fill_light=each))(inputs)[..., 0] for each in (0, 0.8))
    assert plain[:, 41:43].mean() > 50 and filled[:, 41:43].mean() < 10
    assert filled[:, 130:].mean() > plain[:, 130:].mean() + 50
