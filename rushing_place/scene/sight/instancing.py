"""Whether an object's marks may reach into what it instances.

Storing an attribute turns an instanced object into a bare mesh, without what the object itself has.
Where that would show, a stand-in has those marks.
"""

from bpy.types import Object

from ...blender.objects import is_swapped
from ..compositing.geometry_nodes import objects_from_nodes
from ..library import modifiers_with
from .casters import users_groups, with_scattered

_PLANTING_GROUPS = ("tree", "grove", "crowd")
_RAYS = ("camera", "diffuse", "glossy", "transmission", "volume_scatter", "shadow")


def spares_instances(obj: Object) -> bool:
    if is_swapped(obj):
        return False  # They are bare meshes already.
    held = [*objects_from_nodes(obj)] if users_groups(obj) else []
    held += obj.instance_collection.all_objects if obj.instance_collection else []
    return any(map(_is_more_than_its_mesh, with_scattered(held)))


def may_instance_itself(obj: Object) -> bool:
    """Whether it has nodes whose instances could be nothing but its own geometry."""
    if not users_groups(obj) or modifiers_with(obj, *_PLANTING_GROUPS):
        return False
    return not any(each.data or each.instance_collection for each in objects_from_nodes(obj))


def _is_more_than_its_mesh(obj: Object) -> bool:
    """Toon and cel are in the object's own slots, for one."""
    return bool(obj.material_slots) and (
        any(each.link == "OBJECT" for each in obj.material_slots)
        or obj.color[:] != (1, 1, 1, 1)
        or not all(getattr(obj, f"visible_{each}") for each in _RAYS)
        or bool(obj.keys() or obj.pass_index or obj.is_holdout or obj.is_shadow_catcher)
    )
