import numpy as np
import pytest
from pictures import flat, only, paper, patches, shares, strongest_wave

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
