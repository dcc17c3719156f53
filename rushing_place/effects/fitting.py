"""Choosing a look's exposure, levels and background depth from a few small frames."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .colour import TONE
from .frame import FURTHEST_SURFACE
from .inks import InkEffect
from .look import Look, Step
from .outline import Outline
from .parameters import Setting
from .two_tone import TwoTone

Floats = NDArray[np.floating[Any]]
Stylize = Callable[[dict[str, Any]], NDArray[Any]]

SAMPLE_FRAMES = 5
SAMPLE_PIXELS = 160 * 90
MOST_STOPS = 10

_TONE = np.array(TONE)
_STEPS = 64
_NARROWEST = 0.15  # between black and white: any closer, and noise would be the picture
_FLAT = 0.03
# The exposure stays if it is within this many stops of the ideal. Levels cannot undo clipping.
_TOLERATED = (-0.5, 1.5)
_FRAME_PAPER = (0.23, 0.77)
# What would hide the look's own response to tone.
_PROBING: dict[str, Setting] = {
    "ink": "#000000",
    "paper": "#ffffff",
    "anchor": "screen",
    "depth_mask": False,
}


class Sample(NamedTuple):
    """A small frame: rows of straight RGBA, and of one number for each pass that is known."""

    image: Floats
    depth: Floats | None = None
    light: Floats | None = None
    """Its luminance."""
    subject: Floats | None = None
    objects: Floats | None = None
    """Cryptomatte's hash of the name of what covers most of each pixel."""
    painted: Floats | None = None
    """Above 0 on materials that shade themselves."""

    @property
    def is_solid(self) -> NDArray[np.bool_]:
        return self.image[..., 3] > 0.5

    @property
    def is_sky(self) -> NDArray[np.bool_]:
        """Where the world shows. With no depth, that is taken to be nowhere."""
        return self.is_solid & (False if self.depth is None else self.depth > FURTHEST_SURFACE)

    @property
    def tones(self) -> Floats:
        return self.colours @ _TONE

    @property
    def colours(self) -> Floats:
        return self.image[self.is_solid, :3]

    @property
    def depths(self) -> Floats:
        """Of the pixels that `tones` has, and 0 where unknown."""
        return np.zeros_like(self.tones) if self.depth is None else self.depth[self.is_solid]


def spread_over(count: int) -> list[int]:
    """Which of this many frames to sample. The very ends are where fades are."""
    return sorted({int((part + 0.5) * count / SAMPLE_FRAMES) for part in range(SAMPLE_FRAMES)})


def fully_lit(samples: Sequence[Sample], gamma: float = 1) -> list[Sample]:
    """The frames that show the shot's own light, and not a fade or a flash."""
    samples = [each for each in samples if each.is_solid.any()]
    lights = np.array([np.quantile(each.tones, 0.995) ** gamma for each in samples])
    lit = sorted(lights[lights > lights.max(initial=0) / 64], reverse=True)
    if not lit:
        return []
    held = [light for light in lit if (_are_alike(np.array(lit), light)).sum() > 1]
    alike = _are_alike(lights, (held or lit)[0])
    return [each for each, is_alike in zip(samples, alike, strict=True) if is_alike]


def keeps_colour(look: Look) -> bool:
    """Whether the picture's own colours show anywhere, so that clipping them would show too."""
    return not any(
        step.values["enabled"] and not any(map(step.values.get, ("masked", "falloff", "overprint")))
        for step in look.steps
        if issubclass(step.effect, InkEffect)
    )


def exposure_change(look: Look, samples: Sequence[Sample]) -> float:
    """In stops, for frames of linear light. It is 0 if levels alone will do, or nothing will."""
    colours = np.concatenate([each.colours for each in samples])
    lights = colours.max(axis=1) if keeps_colour(look) else colours @ _TONE
    stops = np.log2(np.maximum(lights, 1e-9))
    weights = _weights(np.floor((stops - stops.min()) * 6), samples)
    lit = stops > -20
    if not lit.any():
        return 0
    low, middle, high = quantiles(stops[lit], weights[lit], [0.02, 0.5, 0.95])
    if high - low < 0.1 and lit.all():
        return 0
    # Highlights go just under white, unless they are lamps that would leave the rest in the dark.
    ideal = round(float(max(np.log2(0.75) - high, np.log2(0.04) - middle)), 1)
    is_needed = not _TOLERATED[0] <= ideal <= _TOLERATED[1]
    return ideal if is_needed and abs(ideal) <= MOST_STOPS else 0


def fitted_values(
    look: Look,
    samples: Sequence[Sample],
    make_stylizer: Callable[[Look], Stylize],
    is_steady: bool = True,
) -> dict[str, float]:
    """Values by names such as "levels.black", for displayed frames. Flat ones give none.

    A shot is not steady if it has frames in another light than these.
    """
    if not samples:
        return {}
    tones = np.clip(np.concatenate([each.tones for each in samples]), 0, 1)
    weights = _weights(np.floor(tones * 48), samples)
    if np.ptp(quantiles(tones, weights, [0.02, 0.98])) < _FLAT:
        return {}
    response = None if keeps_colour(look) else _response(look, make_stylizer)
    # A look that draws from light and colour prints the ramp alike, but for a fade at its foot.
    if response is None or np.ptp(response[12:].reshape(4, -1).mean(axis=1)) < 2 * _FLAT:
        colours = np.concatenate([each.colours for each in samples])
        # Raising black would lose a darker part of the shot, which a drawing takes for a fade.
        raises_black = is_steady and not look.draws_from_passes()
        values = _colour_levels(colours, tones, weights, raises_black)
    else:
        values = _ink_levels(tones, weights, response)
    return values | (_background(samples) if TwoTone in look.effects else {})


def with_flat_depth(look: Look, inputs: dict[str, Any]) -> dict[str, Any]:
    """A picture with no depth stands where the subject does. As sky, it would get no shade."""
    if "depth" in inputs or "depth" not in look.frame_inputs():
        return inputs
    distance = look.steps[0].values["subject_distance"]
    return inputs | {"depth": np.full(inputs["image"].shape[:2], distance, np.float32)}


def as_settings(values: dict[str, float]) -> list[str]:
    return [f"{name}={value:g}" for name, value in values.items()]


def still_set(values: dict[str, float], look: Look) -> dict[str, float]:
    """The fitted values that a look has, which lacks those that later settings have replaced."""
    held = {f"{step.effect.name}.{n}": v for step in look.steps for n, v in step.values.items()}
    return {name: value for name, value in values.items() if np.isclose(held[name], value)}


def _are_alike(lights: Floats, light: float) -> NDArray[np.bool_]:
    return (lights > light / 1.5) & (lights < light * 1.5)


def _weights(bands: Floats, samples: Sequence[Sample]) -> Floats:
    """Each pixel's say. The sky has little, and so has any one band of tone, however large."""
    is_sky = np.concatenate([each.is_sky[each.is_solid] for each in samples])
    sky_say = min(0.15 * (~is_sky).sum() / is_sky.sum(), 1) if 0 < is_sky.mean() < 1 else 1
    weights, band = np.where(is_sky, sky_say, 1.0), bands.astype(int)
    held = np.bincount(band, weights)
    most = held.sum()
    for _ in range(12):
        most = max(np.minimum(held, most).sum() * 0.1, held.sum() * 0.005)
    weights *= np.minimum(most / held[band], 1)
    return weights / weights.sum()


def quantiles(values: Floats, weights: Floats, shares: Sequence[float]) -> Floats:
    order = np.argsort(values)
    return np.interp(shares, np.cumsum(weights[order]) / weights.sum(), values[order])


def _response(look: Look, make_stylizer: Callable[[Look], Stylize]) -> Floats:
    """The share of paper that the look gives each of `_STEPS` tones, found by printing a ramp."""
    steps = [
        Step(step.effect, {name: _PROBING.get(name, value) for name, value in step.values.items()})
        for step in look.steps[1:]
        if step.effect is not Outline
    ]
    ramp = np.tile(np.linspace(0, 1, _STEPS * 8, dtype=np.float32)[:, None], (540, 1, 3))
    plain = replace(look, steps=(Step.of("levels"), *steps))
    printed = make_stylizer(plain)(with_flat_depth(plain, {"image": ramp}))
    return (printed @ _TONE).reshape(-1, _STEPS, 8).mean(axis=(0, 2))


def _colour_levels(
    colours: Floats, tones: Floats, weights: Floats, raises_black: bool
) -> dict[str, float]:
    """Open the range without clipping any channel, and keep the picture about as light as it is."""
    black = 0.8 * np.clip(np.quantile(colours.min(axis=1), 0.005), 0, 1) * raises_black
    white = np.clip(np.quantile(colours.max(axis=1), 0.997) / 0.94, black + _NARROWEST, 1)
    [usual] = quantiles(tones, weights, [0.5])
    stretched = np.clip((usual - black) / (white - black), 0.02, 0.98)
    # The stretch may brighten the usual tone a little, but a night stays a night.
    wanted = np.clip(max(stretched, usual + (0.5 - usual) / 3), usual, usual + 0.12).clip(max=0.98)
    odds = stretched / (1 - stretched) * (1 - wanted) / wanted
    return _as_levels(black, white, np.clip(odds / (1 + odds), 0.25, 0.75))


def _as_levels(*values: Floats) -> dict[str, float]:
    named = zip(("black", "white", "middle"), values, strict=True)
    return {f"levels.{name}": round(value.item(), 3) for name, value in named}


def _ink_levels(tones: Floats, weights: Floats, response: Floats) -> dict[str, float]:
    """Clip both ends, for solid ink and paper, and bend the rest until the two are in balance."""
    low, high = quantiles(tones, weights, [0.04, 0.96])
    if high - low < _NARROWEST:
        low = np.clip((low + high - _NARROWEST) / 2, 0, 1 - _NARROWEST)
        high = low + _NARROWEST
    band, grid = np.rint(tones * 255).astype(int), np.linspace(0, 1, 256)
    subject, frame = np.bincount(band, weights, 256), np.bincount(band, minlength=256) / len(band)

    # Every candidate at once. The ends may give way, to keep a large area from going solid.
    give, bends = np.linspace(0, 1, 11), np.linspace(-1.6, 1.6, 65)
    lower, higher, bend = (each.reshape(-1, 1) for each in np.meshgrid(give, give, bends))
    black, white = low * (1 - lower), high + (1 - high) * higher
    stretched = np.clip((grid - black) / (white - black), 0, 1)
    levelled = stretched / (stretched + (1 - stretched) * np.exp(bend))
    paper = np.interp(levelled, (np.arange(_STEPS) + 0.5) / _STEPS, response)

    # A look that is dark or light by nature stays partly so.
    balance = (response.mean() + 0.5) / 2
    is_lopsided = np.clip(paper @ frame, *_FRAME_PAPER) != paper @ frame
    share = paper @ subject
    boldness = paper**2 @ subject - share**2
    strain = (0.02 * lower + 0.2 * higher * (1 - high) + 0.004 * bend**2).ravel()
    best = np.argmin((share - balance) ** 2 - 0.5 * boldness + strain + 0.2 * is_lopsided)
    return _as_levels(black[best], white[best], 1 / (1 + np.exp(-bend[best])))


def _background(samples: Sequence[Sample]) -> dict[str, float]:
    """It begins well behind both the bulk of the scene and what is in the middle of the frame."""
    depths = [each.depth for each in samples if each.depth is not None]
    middles = [each[len(each) // 4 : -len(each) // 4] for each in depths]
    middles = [each[:, each.shape[1] // 4 : -each.shape[1] // 4] for each in middles]
    usual = 0.0
    for parts in (depths, middles) if depths else ():
        found = np.concatenate([part[(part > 0) & (part < FURTHEST_SURFACE)] for part in parts])
        usual = max(usual, float(np.median(found)) if found.size else 0)
    start = float(f"{min(usual * 2, TwoTone.background_depth.range[1]):.3g}")
    values = {"two_tone.background_depth": start, "two_tone.background_fade": start / 4}
    return values if start else {}
