"""Keeping an overridden character revertible after its file is saved and opened."""

import bpy

from ...blender.names import RP_OVERRIDES
from ..common.upkeep import Upkeep, any_has


def _is_stowed() -> bool:
    return any_has(bpy.data.scenes, RP_OVERRIDES)


def _stow(_scenes: object) -> None:
    from ...scene.characters.overrides import stow_records

    stow_records()


def _unstow(_scenes: object) -> None:
    from ...scene.characters.overrides import unstow_records

    unstow_records()


STOWING = Upkeep(
    _stow,
    is_needed=lambda: _is_stowed() or any(each.override_library for each in bpy.data.objects),
    events=("save_pre",),
)
UNSTOWING = Upkeep(_unstow, is_needed=_is_stowed, events=("load_post",))
