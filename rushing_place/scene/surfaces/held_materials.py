"""The materials on an object's evaluated geometry, and what a modifier that swaps them would lose.

Such a modifier turns instanced objects into bare meshes, which have no slots or particles.
"""

from collections import defaultdict
from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Collection, GeometrySet, Material, Object

from ...blender.objects import instanced, instances_children
from .records import mesh_materials, original_of

_Part = Object | GeometrySet


def shown_materials(obj: Object) -> list[Material | None]:
    """Every material on its evaluated geometry, however deep. None stands for faces with none."""
    return list(dict.fromkeys(material for _, material in _numbered_materials(obj)))


def seen_materials(obj: Object) -> dict[Material | None, Material | None]:
    """For each of those, what is seen in its place. An instanced object's slot may have another."""
    others = {
        held: worn[0] if len(set(worn)) == 1 else original_of(worn[0])
        for held, worn in _worn(obj).items()
    }
    return {each: others.get(each, each) for each in shown_materials(obj)}


def covered_materials(obj: Object) -> list[Material | None]:
    """Those that a slot of its own would cover, although it stands for another.

    Blender gives such a slot to all that the object's nodes make with the same number.
    """
    pairs = zip(mesh_materials(obj), obj.material_slots, strict=False)
    own = {s.slot_index: original_of(m) for m, s in pairs if s.link == "OBJECT" and s.material}
    found = _numbered_materials(obj) if own else ()
    return [*dict.fromkeys(m for at, m in found if at in own and original_of(m) != own[at])]


def why_no_swaps(obj: Object) -> str:
    """A clause about it, or nothing if its materials can be swapped."""
    members = _members(obj)
    if any(each.particle_systems or instances_children(each) for each in members):
        return "instances objects that have particles or instances of their own"
    if any(len({*map(original_of, worn)}) > 1 for worn in _worn(obj).values()):
        return "instances objects that differ only by materials that are linked to the object"
    return ""


def _worn(obj: Object) -> dict[Material | None, list[Material | None]]:
    found = defaultdict(list)
    for member in (each for each in _members(obj) if hasattr(each.data, "materials")):
        held = [*mesh_materials(member)] or [None]
        worn = [slot.material for slot in member.material_slots] or held
        for own, shown in zip(held, worn, strict=False):
            found[own].append(shown or own)
    return found


def _members(obj: Object) -> list[Object]:
    found = (each.original for each in _parts_of(obj) if isinstance(each, Object))
    return [each for each in dict.fromkeys(found) if each != obj and not each.hide_render]


def _numbered_materials(obj: Object) -> Iterator[tuple[int, Material | None]]:
    for part in (each for each in _parts_of(obj) if not isinstance(each, Object)):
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
        if hasattr(holder.data, "materials") or holder.modifiers:
            yield from _parts_in(holder.evaluated_geometry())
    elif holder is not None:
        yield holder
        for reference in holder.instance_references():
            yield from _parts_in(reference)
