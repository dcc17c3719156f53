import numpy as np
import pytest

from rushing_place.effects.frame import SKY_DEPTH
from rushing_place.effects.look import Look, Step
from rushing_place.effects.passes.inputs import SHADE_LIGHT
from rushing_place.scene.compositing.stylizer import Stylizer

SIZE, COLOUR = 240, (0.8, 0.4, 0.3)
STRIP = np.s_[:, 110:130]


def drawn(stops, around=-1, depth=4, **values):
    """A strip that is this many stops into the shade, on a wall."""
    light = np.full((SIZE, SIZE, 3), SHADE_LIGHT / 2**around)
    light[:, 104:136] = SHADE_LIGHT / 2**stops
    inputs = {"image": light * 0 + COLOUR, "light": light, "depth": light[..., 0] * 0 + depth}
    inputs["surface_colour"] = inputs["image"]
    look = Look.of(Step.of("ben_day", density=24, **values))
    return Stylizer(look)({name: each.astype(np.float32) for name, each in inputs.items()})


def dotted(picture):
    darkness = COLOUR[0] - picture[..., 0]
    return darkness.mean() / darkness.max()


def test_the_light_is_left_flat_and_dots_swell_into_the_shade():
    assert abs(drawn(-1) - COLOUR).max() < 1e-3
    shares = [dotted(drawn(stops, hatching=0)[STRIP]) for stops in (0.2, 1.2)]
    assert shares == pytest.approx([0.3 + 0.2 * 0.15, 0.3 + 1.2 * 0.15], abs=0.03)


def test_deep_shade_is_hatched_but_a_whole_dark_room_is_not():
    assert (drawn(3)[STRIP][..., 0] < 0.15).mean() == pytest.approx(0.7, abs=0.1)
    assert drawn(3, around=3)[..., 0].min() > 0.3


def test_the_sky_is_graded_in_its_own_hue():
    sky = drawn(-1, depth=SKY_DEPTH)
    bands = sky[..., 2].reshape(4, -1).mean(axis=1)
    assert (np.diff(bands) > 0).all() and np.ptp(sky[180:, :, 2]) == 0
    assert (sky[..., 0] > sky[..., 1]).all()
