"""Giving the scene what appended or linked data needs of it: lamps and transparent bounces."""

from collections.abc import Iterable

import bpy
from bpy.types import BlendImportContext, Scene

from ....blender.names import RP_KEY, RP_PAINTABLE, RP_PRESET
from ...common.handlers import Handlers
from ...common.upkeep import Upkeep, any_has, file_has_group

_handlers = Handlers()


@_handlers.on("blend_import_post")
def _after_import(imported: BlendImportContext, *_: object) -> None:
    arrived = [each.id for each in imported.import_items if each.id]
    if any_has(arrived, RP_PRESET) and (scene := bpy.context.scene):
        from ....scene.assets.appending import supply_lamps

        supply_lamps(scene, arrived)
    # The objects are not in a scene until this handler has returned.
    BOUNCES.schedule()


def _has_clear_surfaces() -> bool:
    if not any_has(bpy.data.node_groups, RP_KEY):
        return any_has(bpy.data.materials, RP_PAINTABLE)
    from ....scene.surfaces.traits import elements_where

    cards = elements_where(lambda traits: traits.is_air)
    return file_has_group(*cards) or any_has(bpy.data.materials, RP_PAINTABLE)


def _supply_bounces(scenes: Iterable[Scene]) -> None:
    from ....scene.assets.appending import supply_bounces

    for scene in scenes:
        supply_bounces(scene)


BOUNCES = Upkeep(_supply_bounces, is_needed=_has_clear_surfaces)
