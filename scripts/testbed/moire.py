"""Moire: waves of tone that are broader than the marks, on what should be an even grey."""

from collections.abc import Callable, Mapping

import numpy as np

from rushing_place.effects.look import Step
from rushing_place.effects.presets import load_look

from .slide import Array

HEIGHTS = 360, 480, 540, 720, 1080, 1440, 2160
_TONES = 0.2, 0.45, 0.7, 0.85
_MARKS_ACROSS = 48  # of a patch, so that chance counts for the same at every height
_SMALLEST_PATCH = 172
_SHORTEST_WAVE = 2.3  # in spacings: lines that take turns make a wave of 2
_EVEN = {"tone_from": "picture", "tone_step": 0, "solid_above": 1, "solid_colours": 0}
_EVEN |= {"halo": 0, "thinning": 0, "finer_subject": 0, "sky_strength": 0, "anchor": "screen"}
_EVEN |= {"ink": "#000000", "paper": "#ffffff"}


def marks_of(preset: str) -> Step:
    """A look's first marks, in black on white, set to follow the picture's tone."""
    step = load_look(preset).steps[1]
    return Step.of(step.effect.name, **{**step.values, **_EVEN})


def strongest_beat(patch: Array, spacing: float) -> float:
    """The height of the strongest wave that is too long to be the marks themselves."""
    window = np.outer(*map(np.hanning, patch.shape))
    waves = np.abs(np.fft.fft2((patch - np.average(patch, weights=window)) * window))
    frequency = np.hypot(*np.meshgrid(*map(np.fft.fftfreq, patch.shape), indexing="ij"))
    return float(waves[frequency * spacing * _SHORTEST_WAVE < 1].max() * 2 / window.sum())


def moire(stylize: Callable[[Mapping[str, Array]], Array], density: float, height: int) -> float:
    """In levels of 255, at the worst of four tones, on patches of a frame this high."""
    size = max(round(height / density * _MARKS_ACROSS), _SMALLEST_PATCH)
    image = np.full((size, size * len(_TONES), 4), 255, np.uint8)
    image[..., :3] = np.rint(np.repeat(_TONES, size) * 255)[:, None]
    drawn = stylize({"image": image, "cut_after": np.array([0, height - size, 0])})[..., 1]
    patches = np.hsplit(drawn.astype(float), len(_TONES))
    return max(strongest_beat(each[8:-8, 8:-8], size / _MARKS_ACROSS) for each in patches)
