"""Which instances of collections must draw the outlines of the objects in them again."""

from functools import cache

from bpy.types import Collection, Modifier, NodeTree, Object, Scene

from ...blender.keyframes import all_curves
from ...blender.objects import instanced, with_instanced
from ..library import modifiers_with
from ..surfaces.inheriting import can_inherit, is_inherited

MOST_NESTED = 2
"""How many collection instances, each inside the next, can draw their own hulls.

With a third, Blender reaches its limit on levels of instancing.
"""


def own_outlines(obj: Object) -> list[Modifier]:
    return [each for each in modifiers_with(obj, "mesh_outline") if not is_inherited(each)]


def inherited_outlines(obj: Object) -> list[Modifier]:
    return list(filter(is_inherited, modifiers_with(obj, "mesh_outline")))


def drop_inherited(obj: Object) -> None:
    for modifier in inherited_outlines(obj):
        if not (obj.override_library and modifier.is_override_data):
            obj.modifiers.remove(modifier)


def groups_to_inherit(scene: Scene) -> dict[Object, NodeTree | None]:
    """For each empty that can be edited, the group of the outlines that it instances, if any."""
    objects = with_instanced(scene.objects)
    empties = [obj for obj in objects if obj.type == "EMPTY" and obj.is_editable]

    @cache
    def nesting(collection: Collection) -> int:
        inner = filter(None, map(instanced, collection.all_objects))
        return 1 + max(map(nesting, inner), default=0)

    # A modifier uses up more of Blender's levels of instancing than a plain empty does.
    tops = {each for each in map(instanced, objects) if each and nesting(each) > MOST_NESTED}
    too_deep = tops | {instanced(obj) for top in tops for obj in with_instanced(top.all_objects)}

    @cache
    def group_in(collection: Collection | None) -> NodeTree | None:
        return None if not collection or collection in too_deep else _group_in(collection)

    return {empty: group_in(instanced(empty)) for empty in empties}


def _group_in(collection: Collection) -> NodeTree | None:
    """Its outlines' group. None also if redrawing would lose a line, or outline a hidden object."""
    objects = with_instanced(collection.all_objects)
    outlined = {obj: own for obj in objects if (own := own_outlines(obj))}
    tops = {collection, *filter(None, map(instanced, objects))}
    parts = [child for top in tops for child in top.children_recursive if child.hide_render]
    hidden = [obj for obj in objects if obj.hide_render or all_curves(obj, "hide_render")]
    hidden += [obj for part in parts for obj in part.all_objects]
    if not outlined or outlined.keys() & with_instanced(hidden):
        return None
    if any(len(own) > 1 or not can_inherit(own[0]) for own in outlined.values()):
        return None
    return next(iter(outlined.values()))[0].node_group
