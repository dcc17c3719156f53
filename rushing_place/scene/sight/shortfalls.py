"""The shadows that rays in Cycles cannot get right, in words for the check."""

from collections.abc import Iterator

from bpy.types import Object, Scene

from ..compositing.misreadings import Misreading
from .casters import (
    casters_by_scene,
    has_surface,
    is_locked,
    particle_objects,
    shown_by,
    tracing_materials,
    with_scattered,
)
from .openings import opening_groups
from .table import Table

_OF_ONE_PLACE = {"location", "random", "world_normal"}
_BENDING = {
    *("ARMATURE", "CAST", "CLOTH", "CURVE", "DISPLACE", "HOOK", "LATTICE", "MESH_CACHE", "WARP"),
    *("MESH_DEFORM", "SHRINKWRAP", "SIMPLE_DEFORM", "SOFT_BODY", "SURFACE_DEFORM", "WAVE"),
}


def shadow_shortfalls(scene: Scene) -> list[Misreading]:
    objects = casters_by_scene().get(scene, []) if scene.render.engine == "CYCLES" else []
    objects = [each for each in objects if has_surface(each) and not each.hide_render]
    table, placed = Table(), set(scene.objects)
    found = {}
    for obj in [each for each in objects if each.visible_shadow]:
        for material in [each.material for each in shown_by(obj) if each.owner == obj]:
            shadowing = table.shadowing(material, is_locked(obj) and obj in placed)
            reads = shadowing.unread
            kinds = {each.kind for each in shadowing.feeds}
            if "generated" in kinds and _is_bent(obj):
                reads = "the Generated coordinates of a linked mesh that bends"
            elif obj not in placed and kinds & _OF_ONE_PLACE:
                reads = "each instance's own place or random number"
            if material and reads:
                text = (
                    f"The shadow of {material.name!r} on toon and cel may have the wrong shape, "
                    f"because its alpha reads {reads}. Bake its alpha to an image."
                )
                found[material] = Misreading(obj.name, text)
    return [*found.values(), *_linked(objects, table)]


def _is_bent(obj: Object) -> bool:
    kinds = {each.type for each in obj.modifiers if each.show_render}
    return bool(getattr(obj.data, "shape_keys", None) or kinds & _BENDING)


def _linked(objects: list[Object], table: Table) -> Iterator[Misreading]:
    for obj in objects:
        grains = filter(is_locked, with_scattered(particle_objects(obj)))
        if any(table.marks_for_copy(each, None) for each in grains):
            text = (
                f"The particles of {obj.name!r} cast solid shadows on toon and cel, because they "
                "are linked objects. Make those local."
            )
            yield Misreading(obj.name, text)
    linked = tracing_materials([each for each in opening_groups() if not each.is_editable])
    for obj in objects if linked else ():
        table.marks_of(obj, not obj.library, None)
    for obj in objects if table.openings.rows else ():
        if any(each.material in linked and each.owner == obj for each in shown_by(obj)):
            text = (
                f"This file's cut-outs cast solid shadows on {obj.name!r}, because its toon or cel "
                "is linked. Assign that here, on a library override."
            )
            yield Misreading(obj.name, text)
