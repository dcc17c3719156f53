"""Lamps that come on at dusk. Their exposure is driven, so their power stays the artist's."""

from collections.abc import Iterable
from typing import Any

from ...errors import UserError
from ..keyframes import all_curves
from .day_parts import PART
from .driving import Read, custom, drive

_OWN_EXPOSURE = "rp_dusk_exposure"


def comes_on_at_dusk(light: Any) -> bool:
    return light.type == "LIGHT" and _OWN_EXPOSURE in light.data


def lamps_among(objects: Iterable[Any]) -> list[Any]:
    return [each for each in objects if each.type == "LIGHT" and PART not in each]


def switch_at_dusk(objects: Iterable[Any], *, at_dusk: bool = True) -> None:
    """Put lights out by day, or leave them always on again. With no day they are on."""
    lights = [each for each in lamps_among(objects) if comes_on_at_dusk(each) != at_dusk]
    for light in lights:
        if not light.data.is_editable:
            raise UserError(f"The light {light.name!r} is linked. Change it in its own file.")
        if at_dusk and all_curves(light.data, "exposure"):
            raise UserError(f"The exposure of {light.name!r} is animated. Key its power instead.")
    for lamp in {light.data for light in lights}:
        if at_dusk:
            lamp[_OWN_EXPOSURE] = lamp.exposure
            own, night = Read(lamp, f'["{_OWN_EXPOSURE}"]'), Read(None, custom("night"), 1)
            drive(lamp, "exposure", -1, "own + log(max(night, 1e-12), 2)", own=own, night=night)
        else:
            lamp.driver_remove("exposure")
            lamp.exposure = lamp.pop(_OWN_EXPOSURE)
