"""Keeping each fire with a lamp that its own material drives, as fires are copied and joined."""

import bpy
from bpy.types import Object

from ....blender.names import RP_FIRE_POWER
from ...common.new_objects import NewObjects
from ...common.upkeep import AFTER_LOADING, AFTER_UNDO, ANY_TYPE, BEFORE_USE, Upkeep, any_has

_redirected: set[int] = set()
"""The lights whose driver was pointed at a material since the last undo, by `session_uid`."""


def _has_firelights() -> bool:
    return any_has(bpy.data.lights, RP_FIRE_POWER)


def _follow_fuel(_scenes: object) -> None:
    from ....scene.elements.fire import follow_fuel

    _redirected.update(light.session_uid for light in follow_fuel())


def _clear_targets() -> None:
    from ....scene.elements.fire import fuel_target

    for light in bpy.data.lights:
        if light.session_uid in _redirected and (target := fuel_target(light)):
            target.id = None
    _redirected.clear()


FIRELIGHTS = Upkeep(
    _follow_fuel,
    is_needed=_has_firelights,
    id_types=("OBJECT",),
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_clear_targets,
)


def _light_copies(added: set[Object]) -> bool:
    if not _has_firelights():
        return False
    from ....scene.elements.fire_copies import light_copies

    return light_copies(added)


_copies = NewObjects(_light_copies)
COPIED_FIRES = Upkeep(
    lambda _: _copies.follow(),
    is_needed=_copies.is_due,
    id_types=ANY_TYPE,
    is_deferred=False,
    events=(*BEFORE_USE, *AFTER_UNDO),
    order=-1,
)


def _number_fires(_scenes: object) -> None:
    from ....scene.elements.fire import number_fires

    number_fires()


# Fires of release 0.1.0 have no number, and one that is appended must not pass for a copy.
FIRE_NUMBERS = Upkeep(_number_fires, is_needed=_has_firelights, events=AFTER_LOADING)
