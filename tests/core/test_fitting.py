import numpy as np
import pytest

from rushing_place.effects.fitting import Sample, fitted_values, fully_lit, still_set
from rushing_place.effects.fitting_shade import drawing_values
from rushing_place.effects.presets import load_look

RAMP = np.tile(np.linspace(0.2, 0.5, 100), (20, 1))


def sample(tones, alpha=1.0):
    return Sample(np.dstack([tones] * 3 + [np.broadcast_to(alpha, tones.shape)]))


def fit(*samples):
    """For a look that prints every tone as it is."""
    return fitted_values(load_look("halftone"), fully_lit(samples), lambda _: lambda i: i["image"])


def test_a_narrow_ramp_is_stretched_to_solid_ink_and_paper():
    expected = {"levels.black": 0.21, "levels.white": 0.49, "levels.middle": 0.5}
    assert fit(sample(RAMP)) == pytest.approx(expected, abs=0.015)


def test_transparent_pixels_fades_and_flashes_have_no_say():
    assert fit(sample(np.vstack([RAMP, RAMP * 2]), np.repeat([1, 0], 20)[:, None])) == fit(
        sample(RAMP)
    )
    frames = [sample(RAMP * light) for light in (1, 2, 1, 0.3, 0)]
    assert fit(*frames) == pytest.approx(fit(sample(RAMP)), abs=0.005)


def test_a_large_flat_sky_does_not_take_the_subjects_contrast():
    found = fit(sample(np.vstack([RAMP, np.full((380, 100), 0.4)])))
    assert found == pytest.approx(fit(sample(RAMP)), abs=0.05)


@pytest.mark.parametrize("tone", [0, 0.01, 0.5, 1])
def test_noise_on_a_flat_picture_is_not_stretched(tone):
    noise = np.random.default_rng(1).normal(tone, 0.004, (50, 50))
    assert fit(sample(noise.clip(0, 1))) == {}


def fitted_colours(look, colours):
    """The colours as the fitted Levels leave them, before they are clipped."""
    found = fitted_values(look, [Sample(np.dstack([colours, np.ones(colours.shape[:2])]))], None)
    black, white, middle = (found[f"levels.{name}"] for name in ("black", "white", "middle"))
    stretched = (colours - black) / (white - black)
    return stretched, stretched / (stretched + (1 - stretched) * middle / (1 - middle))


@pytest.mark.parametrize(
    "look",
    [
        *map(load_look, ("painterly", "anime", "lines")),
        *(
            load_look("halftone").with_settings([f"halftone.{n}=true"])
            for n in ("masked", "overprint")
        ),
    ],
)
def test_a_look_that_shows_colour_is_opened_up_without_clipping(look):
    walls = np.dstack([RAMP * 1.5, RAMP * 0.4, RAMP * 0.3])
    sky = np.full((20, 100, 3), (0.5, 0.6, 0.7))
    stretched, _ = fitted_colours(look, np.vstack([walls, sky]))
    assert 0 < stretched.min() < (0.08 if look.draws_from_passes() else 0.05)
    assert 0.9 < stretched.max() < 1


def test_a_painted_night_stays_a_night():
    night = np.dstack([RAMP * 0.2, RAMP * 0.3, RAMP * 0.5])
    night[:1] = 0.6
    _, shown = fitted_colours(load_look("painterly"), night)
    assert np.median(night) < np.median(shown) < 0.3


@pytest.mark.parametrize(
    ("look", "is_steady", "black"),
    [("painterly", True, 0.16), ("painterly", False, 0), ("comic", True, 0)],
)
def test_black_is_not_raised_where_it_could_clip_a_darker_part_of_the_shot(look, is_steady, black):
    found = fitted_values(load_look(look), [sample(RAMP)], None, is_steady)
    assert found["levels.black"] == pytest.approx(black, abs=0.005)


@pytest.mark.parametrize(
    ("sky", "dimmest", "rows", "is_shaded"),
    [(0.9, 0.3, 10, True), (0.1, 0.3, 10, False), (0.9, 0.3, 2, False), (0.9, 1, 10, False)],
)
def test_what_stands_against_a_far_brighter_sky_is_all_in_shade(sky, dimmest, rows, is_shaded):
    is_sky = np.indices(RAMP.shape)[0] < rows
    frame = sample(np.where(is_sky, np.linspace(sky * dimmest, sky, 100), 0.02))
    frame = frame._replace(depth=np.where(is_sky, 1e10, 5), light=np.where(is_sky, 1, 0.07))
    assert (drawing_values({"shade_light"}, [frame])["levels.shade_below"] > 0.07) == is_shaded


def test_a_fitted_value_that_a_setting_replaces_is_not_reported():
    look = load_look("halftone").with_settings(["levels.black=0.1", "levels.white=0.7"])
    assert still_set({"levels.black": 0.1, "levels.white": 0.9}, look) == {"levels.black": 0.1}


def test_a_softly_lit_room_is_not_mostly_in_shade_but_a_dark_one_is():
    def shaded(walls):
        light = np.where(np.indices(RAMP.shape)[0] < 14, walls, 0.6)
        frame = sample(RAMP)._replace(depth=np.full(RAMP.shape, 5), light=light)
        return (light < drawing_values({"shade_light"}, [frame])["levels.shade_below"]).mean()

    assert shaded(np.linspace(0.22, 0.36, 100)) < 0.35
    assert shaded(np.linspace(0.02, 0.1, 100)) == 0.7


@pytest.mark.parametrize(
    ("sky", "specks", "on_sky", "is_night"),
    [(0, 0.3, True, True), (0, 0, True, False), (0.2, 1, True, False), (0, 0.3, False, False)],
    ids=["stars", "backdrop", "snow by day", "lit windows"],
)
def test_specks_of_light_make_a_black_sky_the_night(sky, specks, on_sky, is_night):
    tones = np.full((40, 60), float(sky))
    tones[3::7, 3::9] += specks
    frame = sample(tones)._replace(depth=np.full(tones.shape, 1e10 if on_sky else 5))
    assert drawing_values({"is_night"}, [frame]) == ({"levels.night_sky": 1} if is_night else {})


def test_specks_round_one_thing_are_its_fur_and_no_stars():
    tones = np.zeros((90, 160))
    tones[20:70:4, 50:110:4] = 0.3
    frame = sample(tones)._replace(depth=np.full(tones.shape, 1e10))
    assert drawing_values({"is_night"}, [frame]) == {}
