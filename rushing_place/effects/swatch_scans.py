"""Finding the swatches in a drawn or scanned strip. Ink runs from 0 on paper to 1."""

import numpy as np
from numpy.typing import NDArray

from ..errors import UserError

Ink = NDArray[np.floating]

SWATCH = 224  # texels that the strip's short side is brought to
_LARGEST_SCAN = 700  # pixels across a strip that are worth keeping
_PAPER_GRAIN = 0.07  # ink paler than this is the paper's own
_BLANK = 0.01  # a share of ink that is only dust
_BINS = 24  # along one swatch's height, in the search for its ends
_SHORTEST = 14  # bins
_TRIM = 0.1  # of a swatch, at each side, where the hand is uneven or there is a frame


def swatches_in(picture: Ink) -> list[Ink]:
    """The middle of each swatch, in any order, from an RGBA picture of one row or one column."""
    colour = picture[..., :3] * picture[..., 3:] + (1 - picture[..., 3:])
    factor = -(-min(colour.shape[:2]) // _LARGEST_SCAN)
    ink = _ink(_shrunk(colour, factor))
    rows, columns = (_longest_run(ink.mean(axis=axis)) for axis in (1, 0))
    # A strip is longer than its dark end, but never much narrower than it.
    inked_rows, inked_columns = ((ink.mean(axis=axis) > _BLANK).sum() for axis in (1, 0))
    is_upright = inked_rows > inked_columns
    band = ink.T[columns] if is_upright else ink[rows]
    if len(band) < _BINS:
        raise UserError(f"its swatches are less than {_BINS} pixels wide")
    found = [_middle(band, *ends) for ends in _segments(band)]
    found = [each for each in found if each.mean() > _BLANK]
    if not found:
        raise UserError("no swatches can be found in it")
    return [each.T if is_upright else each for each in found]


def _shrunk(values: Ink, factor: int) -> Ink:
    height, width = (max(side // factor, 1) for side in values.shape[:2])
    blocks = values[: height * factor, : width * factor]
    return blocks.reshape(height, factor, width, factor, -1).mean(axis=(1, 3))


def _ink(colour: Ink) -> Ink:
    darkness = (1 - colour / np.maximum(_paper(colour), 0.02)).mean(axis=2)
    strongest = np.percentile(darkness, 99.8)
    if strongest < _PAPER_GRAIN * 2:
        raise UserError("it has no dark marks on light paper")
    return ((darkness - _PAPER_GRAIN) / (strongest * 0.9 - _PAPER_GRAIN)).clip(0, 1)


def _paper(colour: Ink) -> Ink:
    """The colour of bare paper everywhere: a smooth sheet laid over the lightest places."""
    side = max(min(colour.shape[:2]) // 10, 1)
    height, width = (length // side for length in colour.shape[:2])
    blocks = colour[: height * side, : width * side].reshape(height, side, width, side, 3)
    lightest = np.percentile(blocks, 95, axis=(1, 3)).reshape(-1, 3)
    terms = _terms(colour.shape[:2])
    known = terms[side // 2 :: side, side // 2 :: side][:height, :width].reshape(len(lightest), -1)
    brightness = lightest.mean(axis=1)
    is_paper = brightness >= brightness.max() * 0.5
    # The slight pull toward a flat sheet keeps it steady across a swatch that shows no paper.
    stiffness = np.diag([1e-9, *[0.002] * (known.shape[1] - 1)])
    for _ in range(8):
        used = known[is_paper]
        fit = np.linalg.solve(used.T @ used + stiffness * len(used), used.T @ lightest[is_paper])
        is_paper = brightness >= (known @ fit).mean(axis=1) * 0.97
    return terms @ fit.astype(np.float32)


def _terms(shape: tuple[int, ...]) -> Ink:
    y, x = (np.indices(shape, np.float32) / np.reshape(shape, (2, 1, 1)) * 2 - 1).astype(np.float32)
    return np.dstack([x**a * y**b for a in range(4) for b in range(4 - a)])


def _longest_run(profile: Ink) -> slice:
    """Of rows that hold ink, which leaves out margins and labels."""
    reach = max(len(profile) // 60, 1)
    even = np.convolve(profile, np.ones(reach * 2 + 1), "full")[reach:-reach]
    changes = np.flatnonzero(np.diff(np.pad(even > even.max() * 0.3, 1))).reshape(-1, 2)
    return slice(*changes[np.ptp(changes, axis=1).argmax()])


def _segments(band: Ink) -> list[tuple[int, int]]:
    """Where each stretch of even tone lies, by optimal partitioning (Jackson and others, 2005)."""
    edges = np.arange(0, band.shape[1] + 1, len(band) / _BINS).astype(int)
    # On this scale, sparse marks vary about as much as dense ones.
    profile = np.sqrt(np.add.reduceat(band.mean(axis=0)[: edges[-1]], edges[:-1]) / np.diff(edges))
    sums, squares = (np.pad(each.cumsum(), (1, 0)) for each in (profile, profile**2))
    noise = np.median(np.abs(profile[2:] - profile[:-2])) ** 2 if len(profile) > 2 else 0
    price = 0.03 + noise * 14
    best, steps = np.zeros(len(sums)), [(0, False)]
    for end in range(1, len(sums)):
        lengths, blank = end - np.arange(end), squares[end] - squares[:end]
        even = blank - (sums[end] - sums[:end]) ** 2 / lengths + np.where(lengths < _SHORTEST, 9, 0)
        costs = np.array([blank + price / 4, even + price]) + best[:end]
        is_swatch, start = divmod(int(costs.argmin()), end)
        best[end] = costs.min()
        steps.append((start, bool(is_swatch)))
    found, end = [], len(sums) - 1
    while end:
        start, is_swatch = steps[end]
        found += [(int(edges[start]), int(edges[end]))] * is_swatch
        end = start
    return found


def _middle(band: Ink, start: int, end: int) -> Ink:
    across, down = int(min(end - start, len(band)) * _TRIM), int(len(band) * _TRIM)
    kept = band[down : len(band) - down, start + across : end - across]
    for _ in range(2):
        kept = _resampled(kept, SWATCH / len(band)).T
    return kept


def _resampled(rows: Ink, scale: float) -> Ink:
    """Along the first axis, with a tent wide enough to take in every row."""
    places = (np.arange(max(round(len(rows) * scale), 1)) + 0.5) / scale - 0.5
    weights = (1 - np.abs(places[:, None] - np.arange(len(rows))) * min(scale, 1)).clip(0)
    return weights / weights.sum(axis=1, keepdims=True) @ rows
