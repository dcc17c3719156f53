"""Lamps that come on at dusk. Their exposure is driven, so their power stays the artist's."""

from collections.abc import Iterable

from bpy.types import Object

from ...blender.drivers import Read, drive, scene_path
from ...blender.keyframes import all_curves
from ...blender.names import RP_DAY_PART, RP_DUSK_EXPOSURE
from ...errors import UserError


def comes_on_at_dusk(light: Object) -> bool:
    return light.type == "LIGHT" and RP_DUSK_EXPOSURE in light.data


def lamps_among(objects: Iterable[Object]) -> list[Object]:
    return [each for each in objects if each.type == "LIGHT" and RP_DAY_PART not in each]


def switch_at_dusk(objects: Iterable[Object], *, at_dusk: bool = True) -> None:
    """Put lights out by day, or leave them always on again. With no day they are on."""
    lights = [each for each in lamps_among(objects) if comes_on_at_dusk(each) != at_dusk]
    for light in lights:
        if not light.data.is_editable:
            raise UserError(f"The light {light.name!r} is linked. Change it in its own file.")
        if at_dusk and all_curves(light.data, "exposure"):
            raise UserError(f"The exposure of {light.name!r} is animated. Key its power instead.")
    for lamp in {light.data for light in lights}:
        if at_dusk:
            lamp[RP_DUSK_EXPOSURE] = lamp.exposure
            own, night = Read(lamp, f'["{RP_DUSK_EXPOSURE}"]'), Read(None, scene_path("night"), 1)
            drive(lamp, "exposure", -1, "own + log(max(night, 1e-12), 2)", own=own, night=night)
        else:
            lamp.driver_remove("exposure")
            lamp.exposure = lamp.pop(RP_DUSK_EXPOSURE)
