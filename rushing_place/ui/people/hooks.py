"""Keeping each crowd's table of distances in step with the keys on its pace."""

from collections.abc import Iterable

from bpy.types import Scene

from ..common.upkeep import BEFORE_USE, Upkeep, file_has_group


def _follow_keys(scenes: Iterable[Scene]) -> None:
    from ...scene.people.crowd import follow_keys

    for scene in scenes:
        follow_keys(scene)


CROWDS = Upkeep(
    _follow_keys,
    is_needed=lambda: file_has_group("crowd"),
    id_types=("ACTION", "OBJECT", "SCENE"),
    is_deferred=False,
    events=(*BEFORE_USE, "load_post"),
)
