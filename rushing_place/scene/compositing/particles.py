"""Telling what emitters throw into the air, such as snow, rain and sparks."""

from collections.abc import Iterable

from bpy.types import Object, ParticleSettings

from ...blender.objects import with_instanced


def particles_among(objects: Iterable[Object]) -> tuple[str, ...]:
    """Cryptomatte knows a particle by the name of the object that it is a copy of."""
    systems = (each.settings for obj in objects for each in obj.particle_systems)
    copied = with_instanced(each for settings in systems for each in _copied(settings))
    return tuple(sorted({each.name for each in copied}))


def _copied(settings: ParticleSettings) -> list[Object]:
    is_scattered = settings.physics_type == "NO" and settings.emit_from != "VOLUME"
    if settings.type != "EMITTER" or is_scattered:
        return []
    if settings.render_type == "COLLECTION" and settings.instance_collection:
        return list(settings.instance_collection.all_objects)
    is_one = settings.render_type == "OBJECT" and settings.instance_object
    return [settings.instance_object] if is_one else []
