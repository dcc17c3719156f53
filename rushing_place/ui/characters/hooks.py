"""Following characters as they are duplicated and deleted, and as overrides are reloaded."""

import bpy
from bpy.types import Object

from ...blender.names import RP_HEAD, RP_HEAD_REST, RP_ORIGINALS, RP_OVERRIDES
from ..common.new_objects import NewObjects
from ..common.upkeep import AFTER_UNDO, ANY_TYPE, BEFORE_USE, Upkeep, any_has

_released: set[int] = set()
"""The scenes whose view was given back when their last character was deleted."""


def _give_balls(added: set[Object]) -> bool:
    if not any_has(bpy.data.objects, RP_HEAD):
        return False
    from ...scene.characters.following import give_own_balls

    return give_own_balls(added)


_copies = NewObjects(_give_balls)


def _holds_a_view() -> bool:
    from ...blender.originals import held_paths
    from ...scene.characters import FEATURE

    return any(held_paths(scene, FEATURE) for scene in bpy.data.scenes)


def _follow(_scenes: object) -> None:
    has_held = any_has(bpy.data.scenes, RP_ORIGINALS) and _holds_a_view()
    if has_held or any_has(bpy.data.objects, RP_HEAD):
        from ...scene.characters.setting_up import release_views
        from ...scene.faces.shaping import drop_idle_balls

        drop_idle_balls()
        _released.update(scene.session_uid for scene in release_views())
    _copies.follow()


def _hold_again() -> None:
    """If undo brings no character back, the view is then released once more."""
    for scene in [each for each in bpy.data.scenes if each.session_uid in _released]:
        from ...scene.characters.setting_up import file_has_characters, hold_view

        if not file_has_characters():
            hold_view(scene)
    _released.clear()


FOLLOWING = Upkeep(
    _follow,
    id_types=ANY_TYPE,
    is_asked=lambda _: _copies.is_due(),
    is_deferred=False,
    events=(*BEFORE_USE, *AFTER_UNDO),
    before_undo=_hold_again,
)


def _refit_balls(_scenes: object) -> None:
    from ...scene.characters.following import refit_balls

    refit_balls()


BALLS = Upkeep(
    _refit_balls,
    is_needed=lambda: any_has(bpy.data.objects, RP_HEAD_REST),
    id_types=("ARMATURE",),
    events=(*BEFORE_USE, *AFTER_UNDO),
)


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
