"""Which objects cast shadows on toon and cel, and the materials that they show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material, NodeTree, Object, Scene

from ...blender.names import RP_SHADOW_STAND_IN
from ...blender.objects import with_instanced
from ..canvas.replacing import slot_shows
from ..compositing.geometry_nodes import materials_from_nodes, objects_from_nodes
from ..library import key_of
from ..surfaces.choosing import is_air
from .openings import opening_groups

SHAPED = {"MESH", "CURVE", "FONT", "SURFACE"}


class Shown(NamedTuple):
    faces: int | Material
    """Its slot's number or, where it has no slot, the material itself."""
    material: Material | None
    owner: Object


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
    for index, slot in enumerate(obj.material_slots):
        yield Shown(index, slot_shows(slot), obj)
    others = [*materials_from_nodes(obj), *_swapped_in(obj)] if obj.modifiers else []
    yield from (Shown(each, each, obj) for each in dict.fromkeys(others) if each)
    if obj.instance_collection:
        yield from shown_by_linked(with_instanced([obj])[1:])
    elif not obj.material_slots and obj.type in SHAPED:
        yield Shown(0, None, obj)


def shown_by_linked(objects: Iterable[Object]) -> Iterator[Shown]:
    """Each material once. Its owner casts a shadow if any that has it does."""
    linked = [each for each in objects if is_locked(each)]
    linked.sort(key=lambda each: each.visible_shadow)
    owners = {slot.material: each for each in linked for slot in each.material_slots}
    return (Shown(each, each, owner) for each, owner in owners.items() if each)


def has_surface(obj: Object) -> bool:
    is_instance = obj.type == "EMPTY" and obj.instance_type == "COLLECTION"
    return (obj.type in SHAPED or is_instance) and not is_air(obj)


def is_locked(obj: Object) -> bool:
    """Whether it can take no modifier."""
    override = obj.override_library
    return not obj.is_editable or bool(override and override.is_system_override)


def _swapped_in(obj: Object) -> list[Material]:
    """By the modifiers that restyle it and make it paintable."""
    groups = [each.node_group for each in obj.modifiers if each.type == "NODES" and each.node_group]
    nodes = (node for group in groups if not key_of(group) for node in group.nodes)
    return [node.inputs["New"].default_value for node in nodes if node.type == "REPLACE_MATERIAL"]
