"""The materials on an object's evaluated geometry, and what a modifier that swaps them would lose.

Such a modifier turns instanced objects into bare meshes, which have no slots or particles.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Collection, GeometrySet, Material, Object

from ...blender.objects import instanced, instances_children
from ...blender.originals import changed
from .records import mesh_materials, original_of

_Part = Object | GeometrySet


class Held(NamedTuple):
    seen: dict[Material | None, Material | None]
    """For each material that is shown, what is seen there. An instanced object may wear another."""
    covered: list[Material | None]
    """Those that a slot of the object's own would cover, although it stands for another.

    Blender gives such a slot to all that the object's nodes make with the same number.
    """


def held_by(objects: Iterable[Object]) -> dict[Object, Held]:
    """As they render. Ask for all at once, since each change has the scene evaluated again."""
    objects = list(objects)
    with ExitStack() as undo:
        for modifier in (m for obj in objects for m in obj.modifiers if m.type == "NODES"):
            if modifier.show_render and not modifier.show_viewport:
                undo.enter_context(changed(modifier, show_viewport=True))
        return {obj: _held(obj) for obj in objects}


def _held(obj: Object) -> Held:
    parts = [*_parts_of(obj)]
    numbered = [*_numbered_materials(parts)]
    others = {
        held: worn[0] if len(set(worn)) == 1 else original_of(worn[0])
        for held, worn in _worn(_members(obj, parts)).items()
    }
    pairs = zip(mesh_materials(obj), obj.material_slots, strict=False)
    own = {s.slot_index: original_of(m) for m, s in pairs if s.link == "OBJECT" and s.material}
    covered = (each for at, each in numbered if at in own and original_of(each) != own[at])
    return Held({each: others.get(each, each) for _, each in numbered}, [*dict.fromkeys(covered)])


def shown_materials(obj: Object) -> list[Material | None]:
    """Every material on its evaluated geometry, however deep. None stands for faces with none."""
    return list(dict.fromkeys(material for _, material in _numbered_materials(_parts_of(obj))))


def why_no_swaps(obj: Object) -> str:
    """A clause about it, or nothing if its materials can be swapped."""
    members = _members(obj, _parts_of(obj))
    if any(each.particle_systems or instances_children(each) for each in members):
        return "instances objects that have particles or instances of their own"
    if any(each.type in ("CURVES", "POINTCLOUD") for each in members):
        return "instances objects that are hair or points"
    if any(len({*map(original_of, worn)}) > 1 for worn in _worn(members).values()):
        return "instances objects that differ only by materials that are linked to the object"
    return ""


def _worn(members: list[Object]) -> dict[Material | None, list[Material | None]]:
    found = defaultdict(list)
    for member in (each for each in members if hasattr(each.data, "materials")):
        held = [*mesh_materials(member)] or [None]
        worn = [slot.material for slot in member.material_slots] or held
        for own, shown in zip(held, worn, strict=False):
            found[own].append(shown or own)
    return found


def _members(obj: Object, parts: Iterable[_Part]) -> list[Object]:
    found = (each.original for each in parts if isinstance(each, Object))
    return [each for each in dict.fromkeys(found) if each != obj and not each.hide_render]


def _numbered_materials(parts: Iterable[_Part]) -> Iterator[tuple[int, Material | None]]:
    for part in parts:
        if isinstance(part, Object):
            # What is disabled in the viewport has no evaluated geometry.
            is_bare = not part.is_evaluated and hasattr(part.data, "materials")
            yield from enumerate([*mesh_materials(part)] or [None]) if is_bare else ()
            continue
        if part.mesh and part.mesh.polygons:
            numbers = np.empty(len(part.mesh.polygons), np.int32)
            part.mesh.polygons.foreach_get("material_index", numbers)
            slots = [each and each.original for each in part.mesh.materials] or [None]
            yield from ((at, slots[at]) for at in np.unique(numbers.clip(0, len(slots) - 1)))
        for other in (part.curves, part.pointcloud):
            listed = enumerate(getattr(other, "materials", ()))
            yield from ((at, each.original) for at, each in listed if each)


def _parts_of(obj: Object) -> Iterator[_Part]:
    return _parts_in(obj.evaluated_get(bpy.context.evaluated_depsgraph_get()))


def _parts_in(holder: Collection | _Part | None) -> Iterator[_Part]:
    if isinstance(holder, Collection):
        for member in holder.all_objects:
            yield from _parts_in(member)
    elif isinstance(holder, Object):
        yield holder
        yield from _parts_in(instanced(holder))
        if holder.is_evaluated and (hasattr(holder.data, "materials") or holder.modifiers):
            yield from _parts_in(holder.evaluated_geometry())
    elif holder is not None:
        yield holder
        for reference in holder.instance_references():
            yield from _parts_in(reference)
