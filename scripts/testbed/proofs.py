"""Proofs of a print or a palette: a colour chart, and the beat of screens on an even tint."""

import itertools
from collections.abc import Sequence

import numpy as np

from rushing_place.effects.look import Look, Step
from rushing_place.scene.compositing.stylizer import Stylizer

from .colour_difference import ciede2000, lab_of
from .rendering import linear
from .slide import Array

CHART = """
    735244 c29682 627a9d 576c43 8580b1 67bdaa d67e2c 505ba6 c15a63 5e3c6c 9dbc40 e0a32e
    383d96 469449 af363c e7c71f bb5695 0885a1 f3f3f2 c8c8c8 a0a0a0 7a7a79 555555 343434
"""
"""The 24 patches of a ColorChecker, in sRGB."""
_PATCH = 180


def colours_of(codes: Sequence[object]) -> Array:
    return np.array([[*bytes.fromhex(str(code).removeprefix("#"))] for code in codes]) / 255


def printed(step: Step, picture: Array) -> Array:
    return Stylizer(Look.of(step))({"image": np.asarray(picture, np.float32)})


def chart_errors(step: Step, colours: Array, *, in_light: bool = False) -> Array:
    """For each colour, CIEDE2000 from its patch's mean. A column has six patches."""
    chart = colours.reshape(6, -1, 3).repeat(_PATCH, axis=0).repeat(_PATCH, axis=1)
    patches = printed(step, chart).reshape(6, _PATCH, -1, _PATCH, 3)[:, 10:-10, :, 10:-10]
    patches = patches.astype(float)
    means = linear(patches).mean(axis=(1, 3)) if in_light else linear(patches.mean(axis=(1, 3)))
    return ciede2000(lab_of(linear(colours)), lab_of(means.reshape(-1, 3)))


def is_printable(step: Step, colours: Array) -> Array:
    """Whether any mixture of the four inks, in steps of 5%, comes near."""
    inks = colours_of([step.values[f"ink_{n}"] for n in "1234"])
    shares = np.array([*itertools.product(np.linspace(0, 1, 21), repeat=4)])
    mixtures = lab_of(linear((1 - shares[..., None] * (1 - inks)).prod(axis=1)))
    wanted = lab_of(linear(colours))
    return np.array([np.linalg.norm(mixtures - each, axis=1).min() < 4 for each in wanted])


def beat(step: Step, grey: float = 0.55) -> float:
    """The deviation of tone, in levels of 255, once a blur has removed the rosettes."""
    tone = printed(step, np.full((1080, 1080, 3), grey)) @ [0.299, 0.587, 0.114]
    two_cells = 2 * 1080 / float(step.values["density"])
    kept = np.exp(-2 * (np.pi * two_cells * np.fft.fftfreq(1080)) ** 2)
    blurred = np.fft.ifft2(np.fft.fft2(tone) * np.outer(kept, kept)).real
    return float(blurred[90:-90, 90:-90].std() * 255)


def screen_of(plate: Array) -> tuple[float, float]:
    """The angle from 0 to 90 degrees, and the dots up the frame, of a square plate's screen."""
    window = np.outer(*[np.hanning(len(plate))] * 2)
    power = abs(np.fft.fftshift(np.fft.fft2((plate - plate.mean()) * window)))
    down, across = np.array(np.unravel_index(power.argmax(), power.shape)) - len(plate) // 2
    return float(np.degrees(np.arctan2(-down, across)) % 90), float(np.hypot(down, across))
