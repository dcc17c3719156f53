"""The cheap stand-ins for logarithms, powers and angles are as close as they say."""

import numpy as np
import pytest

from rushing_place.effects.fractal import octave
from rushing_place.effects.quick_maths import (
    bearing_of,
    cube_root,
    near_exp2,
    near_log2,
    northing_of,
)
from rushing_place.pixel import Scalar, lift
from rushing_place.pixel.evaluate import evaluate
from rushing_place.pixel.flatten import flatten

X, Y = (Scalar.input(name, varies=False) for name in "xy")


def worked_out(value, xs, ys=0):
    [node] = flatten(lambda each: (each,), {})(value.node)
    pairs = np.broadcast(xs, ys)
    return np.array([evaluate([node], {"x": x, "y": y})[node] for x, y in pairs])


def test_an_octave_is_an_exact_power_of_two_at_any_size():
    spacings = np.float32([*np.geomspace(1e-11, 1e9, 300), 0.25, 1, 1 + 2**-23, 2 - 2**-23, 4096])
    scale, zoom = (worked_out(each, spacings) for each in octave(X))
    level = -np.log2(spacings.astype(float))
    assert (scale == 2 ** np.floor(level)).all()
    assert zoom == pytest.approx(level % 1, abs=2e-4) and 0 <= zoom.min() <= zoom.max() < 1


def test_bearings_go_all_the_way_round():
    angles = np.linspace(-np.pi, np.pi, 721)[1:]
    found = worked_out(bearing_of(Y, X), 3 * np.cos(angles), 3 * np.sin(angles))
    assert found == pytest.approx(angles, abs=4e-6)


def test_northings_are_mercators():
    angles = np.radians(np.arange(-80, 81))
    found = worked_out(northing_of(Y, X, lift(1)), np.cos(angles), np.sin(angles))
    assert found == pytest.approx(np.arcsinh(np.tan(angles)), rel=1.5e-3)


def test_logarithms_of_light():
    stops = np.linspace(-13, 13, 105)
    found = worked_out(near_log2(X), 2**stops)
    assert found == pytest.approx(stops, rel=0.02, abs=1e-5)
    assert abs(found - stops)[abs(stops) <= 4].max() < 0.006


def test_powers_and_roots():
    powers, values = np.linspace(-2, 2, 41), np.geomspace(0.005, 1, 100)
    assert worked_out(near_exp2(X), powers) == pytest.approx(2**powers, rel=0.01)
    assert worked_out(cube_root(X), values) == pytest.approx(np.cbrt(values), abs=1e-4)
