from typing import NamedTuple

import numpy as np
import pytest

from rushing_place.backends.cpu import Stylizer
from rushing_place.effects.effect import Effect
from rushing_place.effects.look import Look, Step
from rushing_place.effects.noise import BAYER, BLUE_NOISE
from rushing_place.pixel import (
    Scalar,
    Vector,
    blur,
    function,
    halved,
    resize,
    rgba,
    sample,
    switch,
    unhalved,
    vector,
)

PICTURE = np.random.default_rng(0).random((6, 300, 1), np.float32)


def run(change, picture=PICTURE):
    class Trial(Effect):
        def picture(self, frame):
            return rgba(change(frame.image.rgb, frame), 1)

    look = Look.of(Step(Trial, Trial.defaults()))
    return Stylizer(look)({"image": picture})[..., 0]


def test_equal_expressions_are_one_node():
    x = Scalar.input("x", varies=True)
    assert (x * 2 + 1).node is (x * 2 + 1).node


def test_python_cannot_branch_on_a_pixel():
    x = Scalar.input("x", varies=True)
    with pytest.raises(TypeError, match="mix or switch"):
        bool(x < 1)
    with pytest.raises(TypeError, match="parameter"):
        switch(x, x, x)


def test_a_function_takes_a_named_tuple_by_its_parts():
    class Line(NamedTuple):
        gain: Scalar
        start: Scalar

    @function
    def along(line: Line, rgb: Vector) -> Vector:
        return rgb * line.gain + line.start

    found = run(lambda rgb, _: along(Line(rgb.x * 0 + 0.5, rgb.x * 0.25), rgb))
    assert found == pytest.approx(PICTURE[..., 0] * 0.75, abs=1e-6)

    def twice(one: Line, other: Line) -> Scalar:
        return one.gain * other.gain

    with pytest.raises(TypeError, match="same name"):
        function(twice)


def test_samples_go_right_and_up_and_repeat_the_border():
    padded = np.pad(PICTURE[..., 0], 2, mode="edge")
    assert run(lambda rgb, _: sample(rgb, vector(2, 1))) == pytest.approx(padded[1:7, 4:], abs=1e-6)
    halfway = (padded[2:8, 2:-2] + padded[2:8, 1:-3]) / 2
    found = run(lambda rgb, _: sample(rgb, vector(-0.5, 0), smooth=True))
    assert found == pytest.approx(halfway, abs=1e-5)


def test_blur_is_the_stated_gaussian():
    from scipy.ndimage import gaussian_filter

    expected = gaussian_filter(PICTURE[..., 0], 4.5 / 3, mode="nearest", radius=5)
    assert run(lambda rgb, _: blur(rgb, 4.5)) == pytest.approx(expected, abs=1e-5)


def test_halving_and_doubling_keep_the_mean():
    found = run(lambda rgb, frame: resize(resize(rgb, frame.size * 0.5), frame.size))
    assert found.mean() == pytest.approx(PICTURE.mean(), abs=1e-4)
    assert found.std() < PICTURE.std() / 2


def test_a_last_odd_row_and_column_change_nothing_in_what_is_halved():
    def twice(rgb, frame):
        return unhalved(halved(rgb, frame.size), frame.size)

    odd = run(twice, PICTURE[:5, :299].copy())
    assert odd[1:, :298] == pytest.approx(run(twice, PICTURE[1:5, :298].copy()), abs=1e-4)


@pytest.mark.parametrize("table", [BAYER, BLUE_NOISE])
def test_threshold_tables_hold_every_level_once(table):
    levels = np.sort(table.texels[..., 0].ravel())
    assert levels == pytest.approx((np.arange(len(levels)) + 0.5) / len(levels))


def test_blue_noise_has_no_clumps():
    power = np.abs(np.fft.fft2((BLUE_NOISE.texels[..., 0] < 0.3) - 0.3)) ** 2
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(len(power))] * 2))
    assert power[frequency < 0.15].mean() < power.mean() / 10
