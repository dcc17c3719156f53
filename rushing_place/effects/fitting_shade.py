"""Choosing where a look's shade begins, and how far off its subject is, from a few small frames."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from .fitting import Floats, Sample, quantiles
from .fitting_night import has_stars
from .frame import FURTHEST_SURFACE
from .levels import Levels

HIGHEST_SHADE = 0.68
"""The sky and emission have a light of 1, and the top band of cel has 0.7. They must stay lit."""

_SUBJECT_SAY = 0.35
_UNDER_THE_LIT = 0.7
_MOST_HALF_LIT = 0.33
"""The share of the frame that may be in shade by less than a stop."""
_SILHOUETTE, _UNDER_THE_SKY = 8, 0.45
"""Against a sky this many times as bright, as at sunset, all that it outshines is in shade."""
_DAY_SKY = 0.5
_TRIED = np.linspace(-0.7, 0.3, 41)
"""In stops from the first guess. Too little shade spoils a drawing less than too much."""


def drawing_values(
    reads: Collection[str], samples: Sequence[Sample], gamma: float = 1
) -> dict[str, float]:
    """Levels' values for these frame inputs, by name, as far as the samples tell them."""
    values = {}
    if "shade_light" in reads and (light := parting_light(samples, HIGHEST_SHADE)):
        dimmer, sky = _sky_lights(samples, least_share=0.25) ** gamma
        # An even sky would light what stands against it, so that is only a backdrop.
        is_backlit = light * _SILHOUETTE < min(sky, 1) and sky > dimmer * 1.2
        values["shade_below"] = min(sky, 1) * _UNDER_THE_SKY if is_backlit else light
    if "subject_depth" in reads and (distance := _subject_distance(samples)):
        values["subject_distance"] = distance
    if "is_night" in reads and has_stars(samples, gamma):
        values["night_sky"] = 1
    return {
        f"levels.{name}": float(f"{np.clip(value, *getattr(Levels, name).range):.3g}")
        for name, value in values.items()
    }


def stops_for_shade(samples: Sequence[Sample], stops: float) -> float:
    """A change of exposure, lowered if it would leave the shade too bright to be told from sky.

    A drawing gains nothing if a fire or a lamp lowers it, and its sky would turn to night.
    """
    if sky := _sky_lights(samples, least_share=0.02)[1]:
        stops = max(stops, min(round(float(np.log2(_DAY_SKY / sky)), 1), 0))
    unpainted = [
        each._replace(light=np.where(each.painted > 0, 1, each.light))
        for each in samples
        if each.light is not None and each.painted is not None
    ]
    light = parting_light(unpainted)
    if light is None or light * 2**stops < HIGHEST_SHADE * 1.2:
        return stops
    return round(float(np.log2(HIGHEST_SHADE / light)), 1)


def exposed(sample: Sample, exposure: float, stops: float) -> Sample:
    """With the light that the pass would hold after adding these stops to the look's exposure."""
    if sample.light is None or sample.painted is None:
        return sample
    on_paint = max(exposure + stops, 0) - max(exposure, 0)
    change = np.where(sample.painted > 0, on_paint, stops) * _is_lit_surface(sample, sample.light)
    image = sample.image * np.array([2**stops] * 3 + [1])
    return sample._replace(image=image, light=sample.light * 2**change)


def parting_light(samples: Sequence[Sample], highest: float = np.inf) -> float | None:
    """The light that best parts lit surfaces from shaded ones: a rare one, under that of most."""
    known = [(each, each.light) for each in samples if each.light is not None]
    parts = [
        (light[kept], _on_subject(each)[kept])
        for each, light in known
        for kept in [_is_lit_surface(each, light)]
    ]
    if sum(len(light) for light, _ in parts) < 16:
        return None
    lights, on_subject = map(np.concatenate, zip(*parts, strict=True))
    stops, share = np.log2(np.maximum(lights, 1e-6)), on_subject.mean()
    # A small subject has more say than its area, but a speck has not.
    weights = np.where(on_subject, np.clip(_SUBJECT_SAY / max(share, 1e-6), 1, 20), 1.0)
    [usual] = quantiles(stops, weights, [0.8])
    if share < 0.9:  # A bright subject must not leave all of the set in shade.
        usual = np.clip(np.quantile(stops[~on_subject], 0.8) + 0.3, usual - 1.5, usual)
    tried = min(usual - _UNDER_THE_LIT, np.log2(highest)) + _TRIED

    counts, edges = np.histogram(stops, 200, (tried[0] - 1, tried[-1] + 1), weights=weights)
    nearness = np.exp(-0.5 * ((edges[:-1] - tried[:, None]) / 0.1) ** 2)
    # The share of the picture that would hover at the threshold, where noise decides.
    cost = nearness @ counts / weights.sum() + 0.4 * _TRIED**2
    # Under one soft lamp, walls that look lit are only a little dimmer than the floor.
    in_half_light = np.diff(np.searchsorted(np.sort(stops), [tried - 1, tried]), axis=0)[0]
    pixels = sum(light.size for _, light in known)
    cost += np.maximum(in_half_light / pixels - _MOST_HALF_LIT, 0) * 2
    if on_subject.sum() >= 16:
        shaded = np.searchsorted(np.sort(stops[on_subject]), tried) / on_subject.sum()
        cost += np.maximum(shaded - 0.6, 0)
    return float(2 ** tried[np.argmin(cost + (tried > np.log2(highest) + 1e-6) * 10)])


def _sky_lights(samples: Sequence[Sample], least_share: float) -> Floats:
    """The tones of its dimmer and its lighter part. Both are 0 if it fills less of the frame."""
    skies = [each.tones[each.is_sky[each.is_solid]] for each in samples]
    if sum(map(len, skies)) <= sum(each.is_solid.sum() for each in samples) * least_share:
        return np.zeros(2)
    return np.quantile(np.concatenate(skies).clip(0), [0.25, 0.75])


def _on_subject(sample: Sample) -> NDArray[np.bool_]:
    return sample.is_solid & (False if sample.subject is None else sample.subject > 0.5)


def _is_lit_surface(sample: Sample, light: Floats) -> NDArray[np.bool_]:
    """What no light falls on is given exactly 1, and paint that is over any band glows."""
    glows = False if sample.painted is None else (sample.painted > 0) & (light > 2)
    is_near = True if sample.depth is None else sample.depth < FURTHEST_SURFACE
    return sample.is_solid & is_near & (abs(light - 1) > 1e-3) & np.logical_not(glows)


def _subject_distance(samples: Sequence[Sample]) -> float | None:
    """That of the subject's far side. With no subject, that of the nearer part of the scene."""
    on_subject: list[Floats] = [np.empty(0)]
    anywhere = on_subject.copy()
    for each in samples:
        if each.depth is not None:
            is_surface = each.is_solid & (each.depth > 0) & (each.depth < FURTHEST_SURFACE)
            on_subject.append(each.depth[is_surface & _on_subject(each)])
            anywhere.append(each.depth[is_surface])
    for parts, share in ((on_subject, 0.75), (anywhere, 0.4)):
        if (depths := np.concatenate(parts)).size:
            return float(np.quantile(depths, share))
    return None
