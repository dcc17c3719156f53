"""Particles that stand on a model, such as tufts and leaves, made real while it is exported."""

from contextlib import ExitStack

import bpy
from bpy.types import Object, ParticleSettings
from mathutils import Matrix

from ...blender.names import RP_IS_HULL
from ...blender.objects import rendered_particles
from ...blender.originals import changed


def particles_made_real(undo: ExitStack, emitters: list[Object]) -> list[Object]:
    """The emitter's mesh is swapped for a copy, on which they would fall elsewhere."""
    standing = _standing(emitters)
    made: list[Object] = []
    undo.callback(bpy.data.batch_remove, made)
    for emitter, source, place in standing:
        made.append(copy := source.copy())
        copy.animation_data_clear()
        copy.constraints.clear()
        copy.hide_render = copy.hide_viewport = False
        copy.parent, copy.parent_type = emitter, "OBJECT"
        copy.matrix_parent_inverse, copy.matrix_basis = emitter.matrix_world.inverted_safe(), place
        bpy.context.scene.collection.objects.link(copy)
    bpy.context.view_layer.update()
    return made


def _standing(emitters: list[Object]) -> list[tuple[Object, Object, Matrix]]:
    """Each one's emitter, source and place, as a render has them."""
    systems = [(obj, each) for obj in emitters for each in rendered_particles(obj)]
    hair = {
        (obj, each.name): each.settings for obj, each in systems if each.settings.type == "HAIR"
    }
    with ExitStack() as undo:
        for each in filter(_can_recount, {*hair.values()}):
            counts = {"display_percentage": 100, "child_percent": each.rendered_child_count}
            undo.enter_context(changed(each, **counts))
        instances = bpy.context.evaluated_depsgraph_get().object_instances if hair else ()
        return [
            (each.parent.original, source, each.matrix_world.copy())
            for each in instances
            if each.particle_system and (each.parent.original, each.particle_system.name) in hair
            if (source := each.object.original).type == "MESH" and not source.hide_render
            if RP_IS_HULL not in each.object.data.attributes
        ]


def _can_recount(settings: ParticleSettings) -> bool:
    """New counts make Blender grow the hair again, which must not undo combing or a bake."""
    systems = (each for obj in bpy.data.objects for each in obj.particle_systems)
    is_worked = any(
        s.settings == settings and (s.is_edited or s.use_hair_dynamics) for s in systems
    )
    is_objects = settings.render_type in ("OBJECT", "COLLECTION")
    return settings.is_editable and is_objects and not is_worked
