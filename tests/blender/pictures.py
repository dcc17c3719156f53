"""Test pictures, and looks rendered on them by the real compositor."""

import numpy as np

from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.stylizer import Stylizer
from rushing_place.scene.look import apply_look, remove_look
from scripts.testbed.rendering import render, show_picture


def stylised(scene, look, shown):
    remove_look(scene)
    show_picture(scene, shown)
    apply_look(scene, load_look(look) if isinstance(look, str) else look)
    return render(scene)


def only(effect, **values):
    return Look.of(Step.of(effect, **values))


def paper(scene, look, shown):
    """True where a black and white look left paper."""
    return stylised(scene, look, shown)[..., 0] > 127


def flat(tone, width=240, height=240):
    return np.full((height, width), tone, np.float32)


def patches(tones, width=120, height=360):
    return np.hstack([flat(tone, width, height) for tone in tones])


def shares(mask, count):
    return np.array([part.mean() for part in np.hsplit(mask, count)])


def colours(picture):
    return {tuple(colour) for colour in np.unique(picture[..., :3].reshape(-1, 3), axis=0).tolist()}


def strongest_wave(mask):
    """Cycles up the frame's height, and the direction of travel from 0 to 180 degrees."""
    height, width = mask.shape
    spectrum = np.abs(np.fft.fft2(mask - mask.mean()))
    row, column = np.unravel_index(spectrum.argmax(), spectrum.shape)
    up, across = np.fft.fftfreq(height)[row], np.fft.fftfreq(width)[column]
    return np.hypot(up, across) * height, np.degrees(np.arctan2(up, across)) % 180


def shaded(look, *frames):
    """The share of paper on each pixel, for each set of inputs such as `forms.seen` gives."""
    stylizer = Stylizer(look)
    return [stylizer(inputs)[..., 0] / 255 for inputs in frames]


def toned(inputs, tones):
    """The same inputs with another picture: one tone, or one for each pixel."""
    image = inputs["image"].copy()
    image[..., :3] = np.rint(np.asarray(tones) * 255)[..., None]
    return inputs | {"image": image}
