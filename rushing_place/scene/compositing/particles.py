"""Telling what emitters and geometry nodes throw into the air, such as snow, rain and sparks."""

from collections.abc import Sequence
from functools import cache

from bpy.types import NodeTree, Object, ParticleSettings

from ...blender.objects import with_instanced
from .geometry_nodes import kinds_after, kinds_of_nodes, objects_copied

_FILLING = ("GeometryNodeDistributePointsInVolume", "GeometryNodeDistributePointsInGrid")
_MAKING = ("GeometryNodePoints", "GeometryNodeDistributePointsOnFaces")
_MOVING = ("GeometryNodeSetPosition", "GeometryNodeTranslateInstances")


def particles_among(objects: Sequence[Object]) -> tuple[str, ...]:
    """Cryptomatte knows a particle by the name of the object that it is a copy of."""
    systems = (each.settings for obj in objects for each in obj.particle_systems)
    copied = [each for settings in systems for each in _copied(settings)]
    throws_points = cache(_throws_points)
    for obj in objects:
        for modifier in (each for each in obj.modifiers if each.type == "NODES"):
            if modifier.show_render and throws_points(modifier.node_group):
                # A copy of geometry, and not of an object, has its owner's name.
                copied += [obj, *objects_copied(modifier)]
    return tuple(sorted({each.name for each in with_instanced(copied)}))


def _throws_points(group: NodeTree | None) -> bool:
    """Whether it fills a volume with points, or makes points and moves them as time passes."""
    kinds, later = kinds_of_nodes(group), kinds_after(group, _MAKING)
    is_timed = "GeometryNodeInputSceneTime" in kinds and not later.isdisjoint(_MOVING)
    return is_timed or "GeometryNodeSimulationOutput" in later or not kinds.isdisjoint(_FILLING)


def _copied(settings: ParticleSettings) -> list[Object]:
    is_scattered = settings.physics_type == "NO" and settings.emit_from != "VOLUME"
    if settings.type != "EMITTER" or is_scattered:
        return []
    if settings.render_type == "COLLECTION" and settings.instance_collection:
        return list(settings.instance_collection.all_objects)
    is_one = settings.render_type == "OBJECT" and settings.instance_object
    return [settings.instance_object] if is_one else []
