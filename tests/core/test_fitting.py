import numpy as np
import pytest

from rushing_place.effects.fitting import Sample, fitted_values, fully_lit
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
