"""Swatches as the one picture that the effect reads.

The atlas is a column of repeating tiles from paper to solid ink. Red is the ink of one swatch,
green that of the next, and blue the patches in which the next comes first. The top two rows tell,
from left to right, how far up the column each share of ink lies.
"""

from collections.abc import Sequence

import numpy as np

from .swatch_scans import SWATCH, Ink, swatches_in

TILE = 384
SLOTS = 10
ROWS = TILE + 2  # with the row that bilinear reading needs on each side
SIZE = TILE, SLOTS * ROWS + 2
TILE_STEP = 25 / 255  # in those rows, from one tile to the next

_MOST_SWATCHES = SLOTS - 2
_LEAST_STEP = 0.025  # in the share of ink, between two swatches that count as different
_TRIES = 8  # for a piece that has its swatch's tone, so that an uneven hand leaves no blotches
_JOIN = 4  # texels, over which one piece of a swatch fades into the next


def atlas_from(picture: Ink) -> Ink:
    """From an RGBA picture of a strip. An atlas, as a saved preset holds, is kept as it is."""
    if picture.shape[1::-1] == SIZE and not picture[:ROWS, :, 0].any():
        return picture[..., :3]
    return atlas_of([_tiled(each, seed) for seed, each in enumerate(swatches_in(picture))])


def _tiled(swatch: Ink, seed: int) -> Ink:
    """A tile that meets itself on every side, pieced together from all over a swatch."""
    random = np.random.RandomState(seed)
    reach = min(*swatch.shape, SWATCH) // 3
    count = -(-TILE * 10 // (reach * 11))
    middles = np.indices((count, count)).reshape(2, -1).T + random.random_sample((count**2, 2)) / 4
    around = np.arange(-reach, reach + 1)
    distance = np.hypot(around[:, None], around)
    weights = np.exp(-distance * (2 / _JOIN))
    total, weight = np.zeros((2, TILE, TILE))
    for row, column in (middles * TILE / count).astype(int):
        corners = random.randint(np.subtract(swatch.shape, reach * 2), size=(_TRIES, 2))
        pieces = [swatch[top:, left:][: len(around), : len(around)] for top, left in corners]
        piece = min(
            pieces, key=lambda each: abs(each[distance < reach * 0.6].mean() - swatch.mean())
        )
        here = np.ix_((row + around) % TILE, (column + around) % TILE)
        total[here] += piece * weights
        weight[here] += weights
    return total / weight


def atlas_of(swatches: Sequence[Ink]) -> Ink:
    tiles: list[Ink] = [np.zeros((TILE, TILE))]
    for each in sorted(swatches, key=np.mean):
        if tiles[-1].mean() + _LEAST_STEP < each.mean() < 1 - _LEAST_STEP:
            tiles.append(each)
    while len(tiles) > _MOST_SWATCHES + 1:
        tones = np.mean(tiles, axis=(1, 2))
        del tiles[int((tones[2:] - tones[:-2]).argmin()) + 1]
    # Below the darkest swatch, it is drawn over itself.
    while len(tiles) < SLOTS and 0 < tiles[-1].mean() < 0.8:
        tiles.append(1 - (1 - tiles[-1]) * (1 - np.roll(tiles[-1].T, 37 * len(tiles), (0, 1))))
    tiles.append(np.ones((TILE, TILE)))
    atlas, padded = np.zeros((SLOTS, ROWS, TILE, 3)), np.pad(tiles, ((0,), (1,), (0,)), "wrap")
    atlas[: len(tiles) - 1, ..., 0], atlas[: len(tiles) - 1, ..., 1] = padded[:-1], padded[1:]
    atlas[: len(tiles) - 1, ..., 2] = np.pad(_patches(), ((1,), (0,)), "wrap")
    places = np.arange(len(tiles)) * TILE_STEP
    table = np.interp(np.linspace(0, 1, TILE), np.mean(tiles, axis=(1, 2)), places)
    top = np.broadcast_to(table[:, None], (2, TILE, 3))
    return np.rint(np.vstack([atlas.reshape(-1, TILE, 3), top]) * 255) / 255


def _patches() -> Ink:
    """Half 0 and half 1, in evenly mixed patches with soft edges."""
    cycles = np.hypot(*np.meshgrid(*[np.fft.fftfreq(TILE) * TILE] * 2))
    noise = np.fft.fft2(np.random.RandomState(6).random_sample((TILE, TILE)))
    waves = np.fft.ifft2(noise * (np.abs(cycles - 7) < 2.5)).real
    return (waves / waves.std() * 1.5 + 0.5).clip(0, 1)
