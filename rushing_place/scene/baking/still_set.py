"""What a bake sees of a shot: its lamps and what stands still, wherever those are kept."""

from collections.abc import Iterator

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Matrix

from ...blender.names import RP_DAY_PART
from ...blender.objects import instanced, placement, rendered_in, with_instanced
from ..library import modifiers_with
from ..lighting.lamps import shown_layer_objects
from ..surfaces.shown_groups import KEY as LISTING
from .targets import moves


def set_objects(scene: Scene) -> list[Object]:
    """With those of its Background Scene, and without the day's own."""
    found = [each for each in shown_layer_objects(scene) if RP_DAY_PART not in each]
    return [*{*found, *set_objects(scene.background_set)}] if scene.background_set else found


def lamps_in(obj: Object) -> Iterator[tuple[Object, Matrix]]:
    """Itself or those that it instances, each with its place in the world."""
    if obj.type == "LIGHT":
        yield obj, _place(obj)
    elif collection := instanced(obj):
        shift = _place(obj) @ Matrix.Translation((-collection.instance_offset)[:])
        for member in rendered_in(collection):
            yield from ((lamp, shift @ place) for lamp, place in lamps_in(member))


def _place(obj: Object) -> Matrix:
    """Blender keeps no world matrix for what is disabled in the viewport."""
    if obj.parent and obj.parent_type == "OBJECT" and not obj.constraints:
        return _place(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis
    return placement(obj)


def still_part(obj: Object) -> Object | None:
    """Itself, or a copy of an instance that has no lamps and nothing that moves."""
    if _is_left_out(obj):
        return None
    collection = instanced(obj)
    if not (collection and any(map(_is_left_out, with_instanced(collection.all_objects)))):
        return obj
    copy = obj.copy()
    # These read the whole collection.
    for modifier in modifiers_with(copy, LISTING, "mesh_outline"):
        copy.modifiers.remove(modifier)
    copy.instance_collection = _still_collection(collection)
    return copy


def _still_collection(collection: Collection) -> Collection:
    made = bpy.data.collections.new(collection.name)
    made.instance_offset = collection.instance_offset
    for part in filter(None, map(still_part, {*rendered_in(collection)})):
        made.objects.link(part)
    return made


def _is_left_out(obj: Object) -> bool:
    return obj.type in ("LIGHT", "LIGHT_PROBE") or moves(obj)
