"""Keeping chosen lamps in step with their collections, and baked light with its objects."""

from collections.abc import Iterable

import bpy
from bpy.types import Scene

from ...blender.names import RP_ALL_NAMED, RP_HAS_LAMPS, RP_HAS_RIG, RP_LIGHT_MAPS
from ..common.upkeep import AFTER_LOADING, AFTER_UNDO, BEFORE_USE, Upkeep, any_has


def _follow_collections(scenes: Iterable[Scene]) -> None:
    """Materials follow lights through drivers, which cannot see that a collection hides one."""
    from ...scene.lighting.lamps import follow_collections

    for scene in scenes:
        if any_has([scene], RP_HAS_RIG, RP_HAS_LAMPS) and scene.library is None:
            follow_collections(scene)


LAMPS = Upkeep(
    _follow_collections,
    is_needed=lambda: any_has(bpy.data.scenes, RP_HAS_RIG, RP_HAS_LAMPS),
    id_types=("SCENE", "COLLECTION"),
    is_deferred=False,
)


def _follow_surroundings(scenes: Iterable[Scene]) -> None:
    from ...scene.lighting.surroundings import follow_surroundings

    for scene in scenes:
        if RP_ALL_NAMED in scene and scene.library is None:
            follow_surroundings(scene)


SURROUNDINGS = Upkeep(
    _follow_surroundings,
    is_needed=lambda: any_has(bpy.data.scenes, RP_ALL_NAMED),
    id_types=("COLLECTION", "WORLD", "LIGHT"),
    events=(*BEFORE_USE, *AFTER_UNDO),
)


def _has_bakes() -> bool:
    return any_has(bpy.data.node_groups, RP_LIGHT_MAPS)


def _fit_maps(_scenes: object) -> None:
    from ...scene.baking.stale_maps import fit_maps

    fit_maps()


def _note_older_bakes(_scenes: object) -> None:
    """Older files do not record how objects were baked, which must be known before a join."""
    from ...scene.baking.stale_maps import note_older_bakes

    note_older_bakes()


BAKES = Upkeep(
    _fit_maps, is_needed=_has_bakes, id_types=("OBJECT",), events=(*BEFORE_USE, *AFTER_UNDO)
)
OLDER_BAKES = Upkeep(_note_older_bakes, is_needed=_has_bakes, events=AFTER_LOADING)
