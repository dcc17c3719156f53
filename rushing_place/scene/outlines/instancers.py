"""Outlines on objects that have particles, or instances on their faces or vertices.

Blender drops those if a modifier gives instances, and a hull is usually one.
"""

from bpy.types import Modifier, Object

from ...blender.inputs import declared, field, write_inputs
from ...blender.objects import instances_children
from ..surfaces.records import mesh_materials


def keep_instances(modifier: Modifier) -> None:
    obj, sockets = modifier.id_data, declared(modifier.node_group)
    if obj.is_editable and "join" in sockets:
        wanted = {"join": _emits_objects(obj), "yield": must_yield(obj)}
        if any(getattr(*field(modifier, sockets[name])) != wanted[name] for name in wanted):
            write_inputs(modifier, wanted)


def must_yield(obj: Object) -> bool:
    """A joined hull would carry instances too, and would renumber slots that share a material."""
    held = [*mesh_materials(obj)]
    is_renumbered = _emits_objects(obj) and len({*held}) < len(held)
    return is_renumbered or instances_children(obj)


def _emits_objects(obj: Object) -> bool:
    return any(s.settings.render_type in ("OBJECT", "COLLECTION") for s in obj.particle_systems)
