"""Particles that stand on a model, such as tufts and leaves, made real while it is exported."""

from contextlib import ExitStack

import bpy
from bpy.types import Object

from ...blender.names import RP_IS_HULL


def particles_made_real(undo: ExitStack, emitters: list[Object]) -> list[Object]:
    """The emitter's mesh is swapped for a copy, on which they would fall elsewhere."""
    chosen = {each for each in emitters if each.particle_systems}
    instances = bpy.context.evaluated_depsgraph_get().object_instances if chosen else ()
    standing = [
        (each.parent.original, each.object.original, each.matrix_world.copy())
        for each in instances
        if each.particle_system and each.particle_system.settings.type == "HAIR"
        if each.parent.original in chosen and each.object.original.type == "MESH"
        if RP_IS_HULL not in each.object.data.attributes
    ]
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
