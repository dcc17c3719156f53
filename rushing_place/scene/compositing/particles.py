"""Telling what emitters and geometry nodes throw into the air, such as snow, rain and sparks."""

from collections.abc import Sequence
from functools import cache

from bpy.types import NodeTree, Object, ParticleSettings

from ...blender.objects import with_instanced
from .geometry_nodes import kinds_of_nodes, objects_copied


def particles_among(objects: Sequence[Object]) -> tuple[str, ...]:
    """Cryptomatte knows a particle by the name of the object that it is a copy of."""
    systems = (each.settings for obj in objects for each in obj.particle_systems)
    copied = [each for settings in systems for each in _copied(settings)]
    throws_points = cache(_throws_points)
    for obj in objects:
        for modifier in (
            each for each in obj.modifiers if each.type == "NODES" and each.show_render
        ):
            if throws_points(modifier.node_group):
                # A copy of geometry, and not of an object, has its owner's name.
                copied += [obj, *objects_copied(modifier)]
    return tuple(sorted({each.name for each in with_instanced(copied)}))


def _throws_points(group: NodeTree | None) -> bool:
    """Whether it fills a volume with points, or makes points and moves them as time passes."""
    kinds = {each.removeprefix("GeometryNode") for each in kinds_of_nodes(group)}
    moves = "SimulationOutput" in kinds or kinds >= {"InputSceneTime", "SetPosition"}
    makes_points = not kinds.isdisjoint(("Points", "DistributePointsOnFaces"))
    fills = not kinds.isdisjoint(("DistributePointsInVolume", "DistributePointsInGrid"))
    return fills or (makes_points and moves)


def _copied(settings: ParticleSettings) -> list[Object]:
    is_scattered = settings.physics_type == "NO" and settings.emit_from != "VOLUME"
    if settings.type != "EMITTER" or is_scattered:
        return []
    if settings.render_type == "COLLECTION" and settings.instance_collection:
        return list(settings.instance_collection.all_objects)
    is_one = settings.render_type == "OBJECT" and settings.instance_object
    return [settings.instance_object] if is_one else []
