"""Kernels against numpy, at the sizes and values where their short cuts could go wrong."""

import numpy as np
import pytest

from rushing_place.backends.cpu.running import Program, Runner, layout_of
from rushing_place.backends.cpu.scheduling import schedule
from rushing_place.backends.cpu.skipping import Arrangement, Branch
from rushing_place.pixel import Scalar, Texture, blur, mix, resize, sample, vector
from rushing_place.pixel.flatten import flatten, scalar_inputs
from rushing_place.pixel.graph import Input, Node, Op, node
from rushing_place.pixel.sampling import blur_weights

A, B, C = (Scalar(node(Op.INPUT, detail=Input(name, varies=True))) for name in "abc")
STEP, WIDTH, HEIGHT = (
    Scalar(node(Op.INPUT, detail=Input(name, varies=False))) for name in ("step", "wide", "high")
)
# Narrower than a vector, a vector and a bit, and longer than a run.
SIZES = [(1, 1), (5, 3), (17, 2), (491, 6)]


def graph_of(*values: Scalar) -> list[Node]:
    def channels(whole):
        if axis := {"wide": "size.0", "high": "size.1"}.get(whole.detail.name):
            return (node(Op.INPUT, detail=Input(axis, varies=False)),)
        return scalar_inputs(whole.detail.name, 1, whole.varies)

    split = flatten(channels, {})
    return [split(each.node)[0] for each in values]


def worked_out(values, step=0.0, **planes):
    """Planes have row 0 at the bottom, as the language of effects has."""
    pictures = {name: np.array(each[::-1, :, None], np.float32) for name, each in planes.items()}
    program = Program(graph_of(*values), {name: layout_of(p) for name, p in pictures.items()})
    height, width = planes["a"].shape
    result = Runner({}).run(program, pictures, {"size.0": width, "size.1": height, "step.0": step})
    return np.moveaxis(result[::-1], 2, 0)


def noise(size, seed=0):
    return np.random.default_rng(seed).random(size[::-1], np.float32)


def bilinear(plane, x, y, mode="clip"):
    """With pixels at the whole numbers."""
    left, below = np.floor(x).astype(int), np.floor(y).astype(int)
    return sum(
        plane.flat[np.ravel_multi_index((row, column), plane.shape, mode)]
        * ((1 - abs(x - column)) * (1 - abs(y - row)))
        for row in (below, below + 1)
        for column in (left, left + 1)
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("step", [0, 1.25, -2.75, 21.25, -600.25])
def test_samples_repeat_the_border(size, step):
    a, b, (y, x) = noise(size), noise(size, 1), np.indices(size[::-1])
    even, uneven = vector(STEP, STEP * -0.25), vector(B * STEP, STEP * -0.25)
    values = sample(A, even), sample(A, even, smooth=True), sample(A, uneven, smooth=True)
    places = [(round(step), round(step * -0.25)), (step, step * -0.25), (b * step, step * -0.25)]
    expected = [bilinear(a, x + across, y + up) for across, up in places]
    assert np.allclose(worked_out(values, step, a=a, b=b), expected, atol=2e-4)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("radius", [0, 2.5, 40])
def test_a_blur_repeats_the_border(size, radius):
    expected, weights = noise(size), blur_weights(radius)
    for axis in (0, 1):
        expected = np.apply_along_axis(
            lambda line: np.convolve(np.pad(line, len(weights) // 2, "edge"), weights, "valid"),
            axis,
            expected,
        )
    assert np.allclose(worked_out([blur(A, STEP)], radius, a=noise(size)), expected, atol=1e-5)


@pytest.mark.parametrize("size", SIZES)
def test_a_picture_is_shrunk_and_stretched_bilinearly(size):
    expected = noise(size)
    for width, height in ((3, 3), size):
        y, x = np.indices((height, width)) + 0.5
        rows, columns = expected.shape
        expected = bilinear(expected, x * columns / width - 0.5, y * rows / height - 0.5)
    stretched = resize(resize(A, vector(STEP, STEP)), vector(WIDTH, HEIGHT))
    assert np.allclose(worked_out([stretched], 3, a=noise(size)), expected, atol=1e-4)


def texels():
    return np.random.default_rng(2).random((5, 8, 3))


def test_a_table_repeats_and_no_place_is_outside_it():
    a, b = noise(SIZES[-1]) * 60 - 30, noise(SIZES[-1], 1) * 60 - 30
    found = Texture("Five by Eight", texels, (8, 5), smooth=True).at(vector(A, B))
    values = found.x, found.y, found.z, sample(A, vector(A, B), smooth=True)
    expected = [bilinear(texels()[..., each], a - 0.5, b - 0.5, "wrap") for each in range(3)]
    assert np.allclose(worked_out(values, a=a, b=b)[:3], expected, atol=1e-4)
    a[0, :5] = b[1, :5] = np.nan, np.inf, -np.inf, 1e30, -3e9
    assert np.allclose(worked_out(values, a=a, b=b)[:3, 2:], np.array(expected)[:, 2:], atol=1e-4)


def test_series_are_as_good_as_the_library():
    a, b = (noise((491, 40), seed) * 200 - 100 for seed in (0, 1))
    a[0, :6], b[0, :6] = (0, 1, 64, -3, 0, -0.5), (0, 0, 5, -1, -1, 0)
    values = [Scalar(node(op, [A.node])) for op in (Op.LOG2, Op.EXP2, Op.SINE, Op.COSINE)]
    values.append(Scalar(node(Op.ARCTAN2, [A.node, B.node])))
    logarithm, power, *angles = worked_out(values, a=a, b=b)
    assert np.allclose(logarithm, np.log2(np.where(a > 0, a, 1)), rtol=3e-7, atol=1e-7)
    assert np.allclose(power, np.exp2(a), rtol=3e-7, atol=0)
    assert np.allclose(angles, [np.sin(a), np.cos(a), np.arctan2(a, b)], rtol=0, atol=5e-7)
    assert logarithm[0, :4].tolist() == [0, 0, 6, 0] and power[0, :4].tolist() == [
        1,
        2,
        2**64,
        1 / 8,
    ]


def test_work_that_is_left_out_changes_nothing():
    def dear(value, sine):
        return sine(sine(sine(value) * 3) * 3)

    def sine(value):
        return Scalar(node(Op.SINE, [value.node]))

    a, (y, x) = noise(SIZES[-1]), np.indices(SIZES[-1][::-1])
    b, c = (x // 37 + y) % 3 / 2, (x // 53 % 2) * a
    value = mix(dear(A, sine), dear(dear(A + 1, sine) * C, sine), B)
    work = Arrangement(schedule(graph_of(value))[0]).work
    assert sum(isinstance(each, Branch) for each in work) == 2
    expected = dear(a, np.sin) * (1 - b) + dear(dear(a + 1, np.sin) * c, np.sin) * b
    assert np.allclose(worked_out([value], a=a, b=b, c=c), expected, atol=1e-4)
