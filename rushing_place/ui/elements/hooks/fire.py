"""Keeping each firelight driven by its own fire's material, as fires are copied and joined."""

import bpy

from ....blender.names import RP_FIRE_POWER
from ...common.upkeep import AFTER_UNDO, BEFORE_USE, Upkeep, any_has

_redirected: set[int] = set()
"""The lights whose driver was pointed at a material since the last undo, by `session_uid`."""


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
    is_needed=lambda: any_has(bpy.data.lights, RP_FIRE_POWER),
    id_types=("OBJECT",),
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_clear_targets,
)
