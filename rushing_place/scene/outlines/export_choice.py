"""Which objects go in a file for a game engine. What is disabled in renders stays behind."""

from collections.abc import Iterable
from contextlib import ExitStack

import bpy
from bpy.types import Object

from ...blender.engine_names import is_engine_helper, level_of_detail
from ...blender.keyframes import all_curves
from ...blender.objects import instanced, rendered_in, with_children, with_instanced
from ...blender.originals import changed
from ..lighting.lamps import rendered_collections, shown_layer_objects
from ..surfaces.choosing import without_elements
from ..surfaces.traits import elements_where


def exported_objects(objects: Iterable[Object]) -> list[Object]:
    """These, their children and their rigs. One that is given goes even if it does not render."""
    given = list(objects)
    scene = bpy.context.scene
    rendered = set(rendered_collections(scene))
    # A model may be kept in a collection that does not render.
    stored = with_children(each for each in given if rendered.isdisjoint(each.users_collection))
    wanted = shown_layer_objects(scene).union(
        given, (each for each in stored if not each.hide_render)
    )
    visible = [each for each in with_children(given) if each.visible_get()]
    chosen = [each for each in visible if each in wanted or _is_needed(each)]
    chosen = without_elements(chosen, elements_where(lambda traits: not traits.is_exported))
    return chosen + [rig for obj in chosen if obj.type == "MESH" and (rig := obj.find_armature())]


def carriers(chosen: list[Object]) -> list[Object]:
    """What lies between these in the hierarchy. It goes as joints, so that they move with it."""
    known, found = set(chosen), set[Object]()
    for obj in chosen:
        between, child = [], obj
        # A parent's vertices cannot be followed once they are gone.
        while child.parent and child.parent not in known and "VERTEX" not in child.parent_type:
            between.append(child := child.parent)
        found.update(between if child.parent in known else ())
    return [each for each in bpy.context.view_layer.objects if each in found]


def hidden_members(chosen: list[Object]) -> list[Object]:
    """The objects in these ones' instances that must stay behind."""
    listed, shown = with_instanced(chosen), set(chosen)
    for collection in {each.instance_collection for each in listed} - {None}:
        shown.update(rendered_in(collection))
    return [each for each in listed if each not in shown and not _is_needed(each)]


def bare_instances(undo: ExitStack, objects: Iterable[Object]) -> None:
    """A modifier turns a collection's objects into geometry that the FBX exporter cannot find."""
    for obj in (each for each in objects if each.type == "EMPTY" and instanced(each)):
        for modifier in obj.modifiers:
            undo.enter_context(changed(modifier, show_viewport=False))


def leave_out(undo: ExitStack, members: list[Object]) -> None:
    """The FBX exporter passes over what is hidden in an instance. glTF's needs it to be empty."""
    for obj in members:
        undo.enter_context(changed(obj, hide_viewport=True))
    make_empty(undo, members)


def make_empty(undo: ExitStack, objects: list[Object]) -> None:
    for obj in objects:
        undo.enter_context(changed(obj, instance_type="NONE"))
        if obj.type == "MESH":
            blank = bpy.data.meshes.new("Empty")
            undo.callback(bpy.data.meshes.remove, blank)
            # A mesh with fewer slots would cut off the object's own materials.
            for _ in obj.material_slots:
                blank.materials.append(None)
            undo.enter_context(changed(obj, data=blank))


def _is_needed(obj: Object) -> bool:
    """Joints, colliders, coarser levels of detail, and what keys can show."""
    return (
        (obj.type in {"EMPTY", "ARMATURE"} and not instanced(obj))
        or is_engine_helper(obj.name)
        or level_of_detail(obj.name)[1] > 0
        or bool(all_curves(obj, "hide_render"))
    )
