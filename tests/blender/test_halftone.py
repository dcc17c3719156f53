import numpy as np
import pytest
from pictures import flat, only, paper, patches, shaded, shares, strongest_wave, toned

from scripts.testbed import forms
from scripts.testbed.patterns import beyond_poles, blobs, direction_breaks

TONES = np.linspace(0, 1, 11)


@pytest.mark.parametrize("preset", ["halftone", "halftone-negative"])
@pytest.mark.parametrize("height", [360, 1080])
def test_tone_is_kept_and_the_ends_are_clean(scene, preset, height):
    found = shares(paper(scene, preset, patches(TONES, height=height)), len(TONES))
    assert found == pytest.approx(TONES, abs=0.015)
    assert (found[0], found[-1]) == (0, 1)


@pytest.mark.parametrize(("width", "height"), [(400, 200), (200, 400)])
def test_density_follows_the_height_and_the_angle_is_as_asked(scene, width, height):
    look = only("halftone", density=20, angle=30)
    cycles, direction = strongest_wave(paper(scene, look, flat(0.6, width, height)))
    assert cycles == pytest.approx(20, abs=1)
    assert direction % 90 == pytest.approx(30, abs=2.5)


def one_dot(scene, tone, **values):
    look = only("halftone", density=4, angle=0, grain_strength=0, **values)
    return paper(scene, look, flat(tone, 480, 240))[120:180, 240:300]


def extent(mask):
    return mask.any(axis=0).sum(), mask.any(axis=1).sum()


def test_dots_are_round_in_a_wide_frame(scene):
    diameter = 60 * np.sqrt(0.2 * 4 / np.pi)
    assert extent(~one_dot(scene, 0.8)) == pytest.approx((diameter, diameter), abs=1)
    assert extent(one_dot(scene, 0.2, negative=True)) == pytest.approx((diameter, diameter), abs=1)


def test_dots_are_round_on_anamorphic_pixels(scene):
    scene.render.pixel_aspect_x = 2
    across, up = extent(~one_dot(scene, 0.8)[:, :30])
    assert across * 2 == pytest.approx(up, abs=2)


def test_contrast_turns_about_mid_grey(scene):
    found = paper(scene, only("halftone", density=40, contrast=2), patches([0.2, 0.4, 0.5, 0.7]))
    assert shares(found, 4) == pytest.approx([0, 0.3, 0.5, 0.9], abs=0.015)


def test_grain_roughens_dots_but_keeps_their_tone(scene):
    smooth, rough = (
        paper(scene, only("halftone", density=20, grain_strength=strength), flat(0.5))
        for strength in (0, 0.8)
    )
    assert (smooth != rough).mean() > 0.05
    assert rough.mean() == pytest.approx(0.5, abs=0.015)


SHAPES = ["round", "line", "square", "diamond", "elliptical"]
BALL = forms.seen(forms.ball, 0.7, 300, 0.8, 0.6)


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_keeps_its_tone(shape):
    tones = [0, 0.15, 0.5, 0.8, 1]
    for values in ({}, {"smooth": True, "anchor": "surface"}):
        look = only("halftone", shape=shape, density=37, grain_strength=0, **values)
        found = [
            each[forms.interior(BALL)] for each in shaded(look, *(toned(BALL, t) for t in tones))
        ]
        assert [each.mean() for each in found] == pytest.approx(tones, abs=0.03)
        assert (found[0].max(), found[-1].min()) == (0, 1)


@pytest.mark.parametrize(
    ("shape", "size"),
    [("line", (60, 12)), ("square", (27, 27)), ("diamond", (38, 38)), ("elliptical", (36, 26))],
)
def test_each_shape_has_the_size_that_its_area_gives(scene, shape, size):
    assert extent(~one_dot(scene, 0.8, shape=shape)) == pytest.approx(size, abs=1.5)


@pytest.mark.parametrize("height", [720, 1080])
@pytest.mark.parametrize("angle", [45, 15])
def test_all_dots_of_a_clean_screen_are_alike(scene, height, angle):
    look = only("halftone", density=120, angle=angle, grain_strength=0)
    dots = blobs(~paper(scene, look, flat(0.75, 80, height))[:80])
    whole = [each for each in dots if each.min() > 0 and each.max() < 79]
    assert len(whole) > 40 and len({len(each) for each in whole}) == 1


def test_anchored_dots_are_not_cut_by_a_seam():
    [found] = shaded(only("halftone", anchor="surface", density=24, smooth=True), toned(BALL, 0.8))
    inside = forms.interior(BALL, 14)
    dots = [each for each in blobs(found < 0.5) if inside[tuple(each[0])] and len(each) > 12]
    lengths = np.sqrt([np.linalg.eigvalsh(np.cov(each.T)) for each in dots])
    assert len(dots) > 250
    assert (lengths[:, 1] / lengths[:, 0] > 1.4).mean() < 0.015


def test_an_anchored_line_screen_has_no_seam():
    look = only("halftone", anchor="surface", shape="line", density=60, smooth=True)
    [found] = shaded(look, BALL)
    assert beyond_poles(direction_breaks(found, forms.interior(BALL)), poles=1, radius=36) == 0
