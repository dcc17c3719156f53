"""CIEDE2000 (Sharma, Wu and Dalal, 2005): how different two colours look. 1 is just noticeable."""

import numpy as np

from .slide import Array

_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def lab_of(light: Array) -> Array:
    """CIELAB of linear sRGB."""
    relative = light @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    bent = np.where(relative > (6 / 29) ** 3, np.cbrt(relative), relative * (841 / 108) + 4 / 29)
    x, y, z = np.moveaxis(bent, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def ciede2000(first: Array, second: Array) -> Array:
    """Between colours in CIELAB."""

    def vividness(chroma: Array) -> Array:
        return np.sqrt(chroma**7 / (chroma**7 + 25**7))

    lightness, a, b = np.moveaxis(np.stack(np.broadcast_arrays(first, second)), -1, 0)
    a = a * (1.5 - vividness(np.hypot(a, b).mean(axis=0)) / 2)
    chromas, hues = np.hypot(a, b), np.arctan2(b, a)
    turn = (hues[1] - hues[0] + np.pi) % (2 * np.pi) - np.pi
    hue, chroma = np.degrees(hues[0] + turn / 2) % 360, chromas.mean(axis=0)
    waves = ((-0.17, 1, -30), (0.24, 2, 0), (0.32, 3, 6), (-0.2, 4, -63))
    ripple = 1 + sum(size * np.cos(np.radians(hue * times + phase)) for size, times, phase in waves)
    off_grey = (lightness.mean(axis=0) - 50) ** 2
    in_lightness = (lightness[1] - lightness[0]) / (1 + 0.015 * off_grey / np.sqrt(20 + off_grey))
    in_chroma = (chromas[1] - chromas[0]) / (1 + 0.045 * chroma)
    in_hue = 2 * np.sqrt(chromas.prod(axis=0)) * np.sin(turn / 2) / (1 + 0.015 * chroma * ripple)
    in_blue = -2 * vividness(chroma) * np.sin(np.radians(60 * np.exp(-(((hue - 275) / 25) ** 2))))
    return np.sqrt(in_lightness**2 + in_chroma**2 + in_hue**2 + in_blue * in_chroma * in_hue)
