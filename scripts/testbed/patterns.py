"""Measures of a pattern of marks in one picture, whose values run from 0 for ink to 1 for paper."""

import numpy as np

from .slide import Array, local_mean


def regularity(patch: Array) -> float:
    """The peak over the mean, in the ring of frequencies that holds a square patch's marks.

    Scattered dots give 2 to 3, and rows of dots about 6.
    """
    size = len(patch)
    wave = (patch - patch.mean()) * np.outer(*[np.hanning(size)] * 2)
    power = local_mean(np.fft.fftshift(np.abs(np.fft.fft2(wave)) ** 2), 5)
    radius = np.hypot(*(np.indices(patch.shape) - size // 2))
    rings = np.rint(radius).astype(int).ravel()
    strongest = np.bincount(rings, power.ravel())[: size // 2].argmax()
    ring = power[np.abs(radius - strongest) <= 2.5]
    return float(ring.max() / ring.mean())


def line_directions(picture: Array, window: int = 7) -> Array:
    """Twice the angle of the lines around each pixel, as a complex number of length 1."""
    up, across = np.gradient(local_mean(picture, 3))
    doubled = (across + 1j * up) ** 2
    mean = sum(
        local_mean(local_mean(part, window), 3) * unit
        for part, unit in ((doubled.real, 1), (doubled.imag, 1j))
    )
    return np.exp(1j * np.angle(mean))


def direction_breaks(picture: Array, region: Array, reach: int = 4, degrees: float = 30) -> Array:
    """Where lines turn, within `reach` pixels, by so much more than they do just beyond it."""
    directions, turns = line_directions(picture), []
    for axis in range(2):
        row = np.array([np.roll(directions, step * reach, axis) for step in (3, 1, -1, -3)])
        before, here, after = np.degrees(np.angle(row[1:] / row[:-1])) / 2
        turns.append(np.abs(here) - np.maximum(np.abs(before), np.abs(after)))
    return (np.maximum(*turns) > degrees) & region


def beyond_poles(breaks: Array, poles: int, radius: int) -> int:
    """How many breaks are left when the fullest squares of this radius are taken away."""
    left = breaks.copy()
    for _ in range(poles):
        crowding = local_mean(local_mean(left, radius | 1), radius | 1)
        row, column = np.unravel_index(crowding.argmax(), left.shape)
        left[max(row - radius, 0) : row + radius, max(column - radius, 0) : column + radius] = False
    return int(left.sum())


def blobs(mask: Array) -> list[Array]:
    """The rows and columns of each group of pixels that touch, by a side or a corner."""
    left, found = set(map(tuple, np.argwhere(mask).tolist())), []
    while left:
        group = [left.pop()]
        for row, column in group:
            near = {(row + up, column + across) for up in (-1, 0, 1) for across in (-1, 0, 1)}
            group += near & left
            left -= near
        found.append(np.array(group))
    return found
