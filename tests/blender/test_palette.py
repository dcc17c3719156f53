import numpy as np
import pytest

from rushing_place.effects.fitting import Sample
from rushing_place.effects.look import Step
from rushing_place.effects.palettes.choosing import palette_values
from rushing_place.effects.palettes.fitting import fitted_colours, in_oklab
from rushing_place.errors import UserError
from scripts.testbed.proofs import CHART, chart_errors, colours_of, printed
from scripts.testbed.traced import traced_frame

GREENS = ["#0f380f", "#306230", "#8bac0f", "#cadc9f"]
RAMP = np.tile(np.linspace(0, 1, 256)[:, None], (64, 1, 3))


def dithered(codes, picture, **values):
    return printed(Step.of("palette", **palette_values(codes), **values), picture)


def codes_in(picture):
    levels = np.unique(np.rint(picture.reshape(-1, 3) * 255).astype(np.uint8), axis=0)
    return {"#" + each.tobytes().hex() for each in levels}


def sample_of(picture):
    return Sample(np.dstack([picture, np.ones(picture.shape[:2])]))


@pytest.mark.parametrize("count", [2, 4, 5, 16])
def test_the_picture_holds_exactly_the_palette(count):
    codes = [f"#{code}" for code in CHART.split()[:count]]
    noise = np.random.default_rng(0).uniform(-0.2, 1.2, (128, 128, 3))
    assert codes_in(dithered(codes, noise)) == set(codes)
    own = colours_of(codes)[None].repeat(16, axis=0).repeat(16, axis=1)
    assert abs(dithered(codes, own, steps=64) - own).max() < 1e-6


def test_a_ramp_mixes_only_neighbours_and_keeps_its_lightness():
    greys = ["#000000", "#ffffff", "#555555", "#aaaaaa"]
    picture = dithered(greys, RAMP, steps=64)
    assert abs(picture - RAMP).max() < 1 / 3
    found, wanted = (in_oklab(each)[..., 0].reshape(64, 16, 16) for each in (picture, RAMP))
    assert found.mean(axis=(0, 2)) == pytest.approx(wanted.mean(axis=(0, 2)), abs=0.01)


def test_the_nearest_colour_is_the_one_that_looks_it():
    """By the numbers of sRGB, this pale green is nearer to the grey."""
    assert codes_in(dithered(["#c8c8c8", "#30f030"], RAMP * 0 + (0.6, 1, 0.55), dither=0)) == {
        "#30f030"
    }


def test_three_colours_mix_to_a_fourth():
    codes = ["#ff4040", "#40ff40", "#4040ff", "#000000"]
    assert codes_in(dithered(codes, RAMP * 0 + 0.6)) == set(codes[:3])
    assert chart_errors(Step.of("palette"), colours_of(CHART.split())).mean() < 6


def test_stretch_spreads_greys_over_a_palette_that_has_no_black_or_white():
    picture = dithered(GREENS, RAMP, stretch=1)
    assert [codes_in(picture[:, column]) for column in (0, -1)] == [{GREENS[0]}, {GREENS[3]}]
    assert len(codes_in(picture[:, 20:36])) == 2


def test_cells_are_whole_pixels():
    cells = dithered(GREENS, RAMP, density=15).reshape(16, 4, 64, 4, 3)
    assert np.ptp(cells, axis=(1, 3)).max() == 0 < np.ptp(cells)


def test_a_fit_finds_a_small_vivid_thing_and_beats_the_default():
    picture = RAMP.copy()
    picture[:8, :8] = 0.9, 0.1, 0.1
    assert (
        abs(colours_of(fitted_colours([sample_of(picture)], 6)) - picture[0, 0]).max(1).min() < 0.02
    )

    shot = traced_frame(160, 90)["image"][..., :3] / 255
    fitted = dithered(fitted_colours([sample_of(shot)], 16), shot, dither=0)
    default = printed(Step.of("palette", dither=0), shot)
    assert abs(fitted - shot).mean() < abs(default - shot).mean() * 0.75


def test_a_fit_gives_no_more_colours_than_there_are():
    picture = colours_of(GREENS)[None]
    assert fitted_colours([sample_of(picture)], 16) == GREENS
    for samples in ([], [sample_of(RAMP * 0)]):
        with pytest.raises(UserError, match="all one colour"):
            fitted_colours(samples, 4)
