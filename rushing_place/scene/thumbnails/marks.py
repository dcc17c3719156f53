"""Looks are drawn for a film's frame. This redraws one for an icon."""

import math
from dataclasses import replace
from typing import NamedTuple

from ...effects.inks import InkEffect
from ...effects.look import Look, Step
from ...effects.marks import MarkEffect
from ...effects.outline import Outline
from ...effects.painterly import Painterly
from ...effects.parameters import REFERENCE_HEIGHT, Number, Setting
from ...effects.presets import load_look
from .style import Style

# Distances from a shot's camera mean nothing here, and nor do the objects chosen in it.
_SWITCHED_OFF = ("depth_mask", "falloff", "masked")
_FINER_BRUSH = 0.5  # Strokes drag the silhouette, and must leave thin parts whole.
_FINER_ANCHORED = 0.75  # Anchored marks are large to be steady in motion. An icon is still.


class Contour(NamedTuple):
    colour: str
    width: int


def icon_look(style: Style) -> Look | None:
    if style.look is None:
        return None
    look = load_look(style.look)
    # The icon is taken as a detail of a frame this tall, so marks grow more slowly than it does.
    frame = max(43 * math.sqrt(style.height), 540)
    steps = tuple(_enlarged(step, frame / style.height) for step in look.steps)
    return replace(look, steps=steps).with_settings(style.settings)


def is_inked(look: Look) -> bool:
    return any(issubclass(step.effect, InkEffect) for step in _enabled(look))


def contour_of(look: Look, height: int) -> Contour | None:
    """The line around an icon of dots or lines, whose edge would otherwise be ragged.

    An outline can draw only the inner half of it, since nothing outside the model is opaque.
    """
    ink, found = "#000000", None
    for step in _enabled(look):
        ink = str(step.values["ink"]) if issubclass(step.effect, InkEffect) else ink
        if issubclass(step.effect, MarkEffect):
            found = Contour(ink, 1)
        elif step.effect is Outline:
            width = round(float(step.values["width"]) * height / REFERENCE_HEIGHT)
            colour = ink if step.values["match_inks"] else str(step.values["ink"])
            found = Contour(colour, max(width - 1, 1))
    return found


def _enabled(look: Look) -> list[Step]:
    return [step for step in look.steps if step.values.get("enabled", True)]


def _enlarged(step: Step, factor: float) -> Step:
    if step.effect is Painterly:
        factor *= _FINER_BRUSH
    elif step.values.get("anchor", "screen") != "screen":
        factor *= _FINER_ANCHORED
    values: dict[str, Setting] = dict(step.values)
    for name, parameter in step.effect.parameters.items():
        if isinstance(parameter, Number) and (name == "density" or parameter.unit == "pixels"):
            size = float(values[name]) * (1 / factor if name == "density" else factor)
            values[name] = min(max(size, parameter.range[0]), parameter.range[1])
        elif name in _SWITCHED_OFF:
            values[name] = False
    return Step(step.effect, values)
