"""Which objects cast shadows on toon and cel, and the materials that they show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material, MaterialSlot, NodeTree, Object, Scene

from ...blender.names import RP_SHADOW_STAND_IN
from ...blender.objects import with_instanced
from ..canvas.replacing import slot_shows
from ..compositing.geometry_nodes import materials_from_nodes, objects_from_nodes
from ..library import key_of
from ..surfaces.choosing import is_air
from .openings import opening_groups

SHAPED = {"MESH", "CURVE", "FONT", "SURFACE", "META", "CURVES", "POINTCLOUD"}


class Shown(NamedTuple):
    faces: int | Material
    """Its slot's number or, where that would not find them, the material that they have."""
    material: Material | None
    owner: Object
    is_slot: bool = False


def tracing_materials(groups: list[NodeTree]) -> set[Material]:
    """Those that hold one of these groups."""
    trees: dict[Material, NodeTree] = {
        each: each.node_tree for each in bpy.data.materials if each.node_tree and each.users
    }
    return {each for each, tree in trees.items() if any(map(tree.contains_tree, groups))}


def casters_by_scene() -> dict[Scene, list[Object]]:
    """Of the scenes in which some material casts rays."""
    tracing, found = tracing_materials(opening_groups()), {}
    for scene in bpy.data.scenes if tracing else ():
        objects = with_scattered(placed_in(scene))
        if any(each.material in tracing for obj in objects for each in shown_by(obj)):
            found[scene] = objects
    return found


def placed_in(scene: Scene) -> list[Object]:
    behind = placed_in(scene.background_set) if scene.background_set else []
    return [each for each in scene.objects if RP_SHADOW_STAND_IN not in each] + behind


def with_scattered(objects: Iterable[Object]) -> list[Object]:
    """With all that these instance, by collections, nodes or particles."""
    found = list(dict.fromkeys(objects))
    seen = set(found)
    for obj in found:
        more = [*objects_from_nodes(obj), *particle_objects(obj)] if obj.modifiers else []
        more += obj.instance_collection.all_objects if obj.instance_collection else []
        found += [each for each in dict.fromkeys(more) if each not in seen]
        seen.update(more)
    return found


def particle_objects(obj: Object) -> Iterator[Object]:
    for settings in (each.settings for each in obj.particle_systems):
        if settings.render_type == "OBJECT" and settings.instance_object:
            yield settings.instance_object
        elif settings.render_type == "COLLECTION" and settings.instance_collection:
            yield from settings.instance_collection.all_objects


def shown_by(obj: Object) -> Iterator[Shown]:
    groups = users_groups(obj)
    for index, slot in enumerate(obj.material_slots):
        # Nodes renumber a mesh's materials. The object's own slots still go by number.
        is_renumbered = groups and slot.link == "DATA"
        yield Shown((is_renumbered and slot.material) or index, slot_shows(slot), obj, True)
    others = [*materials_from_nodes(obj), *_swapped_in(groups)]
    yield from (Shown(each, each, obj) for each in dict.fromkeys(others) if each)
    if obj.instance_collection:
        yield from shown_by_linked(with_instanced([obj])[1:])
    elif not obj.material_slots and obj.type in SHAPED:
        yield Shown(0, None, obj, True)


def shown_by_linked(objects: Iterable[Object]) -> Iterator[Shown]:
    """Each material once. Its owner casts a shadow if any that has it does."""
    linked = [each for each in objects if is_locked(each)]
    linked.sort(key=lambda each: each.visible_shadow)
    slots = {_on_mesh(slot): slot for each in linked for slot in each.material_slots}
    return (Shown(each, slot.material, slot.id_data) for each, slot in slots.items() if each)


def has_surface(obj: Object) -> bool:
    is_instance = obj.type == "EMPTY" and obj.instance_type == "COLLECTION"
    return (obj.type in SHAPED or is_instance) and not is_air(obj)


def is_locked(obj: Object) -> bool:
    """Whether it can take no modifier."""
    override = obj.override_library
    is_overridden = bool(override and override.is_system_override)
    return not obj.is_editable or is_overridden or obj.type == "META"


def users_groups(obj: Object) -> list[NodeTree]:
    """Of its modifiers, with those that restyle it and make it paintable."""
    groups = (each.node_group for each in obj.modifiers if each.type == "NODES")
    return [each for each in groups if each and not key_of(each)]


def _on_mesh(slot: MaterialSlot) -> Material | None:
    """What geometry nodes find in this slot."""
    held = getattr(slot.id_data.data, "materials", ())
    return held[slot.slot_index] if slot.slot_index < len(held) else None


def _swapped_in(groups: list[NodeTree]) -> list[Material]:
    nodes = (node for group in groups for node in group.nodes)
    return [node.inputs["New"].default_value for node in nodes if node.type == "REPLACE_MATERIAL"]
