"""Letting Delete work on a subject or a mask's object, although a node's pointer counts as a user.

Such an object is left with no user, so it is not saved, and it gives up its name. It is not freed:
undo would not bring back what points to it, and a script may only be moving it. A note takes the
pointer's place, by which the object is chosen again if it returns.
"""

from uuid import uuid4

import bpy
from bpy.types import Node, NodeTree, Object

from ...blender.names import RP_CHOSEN, RP_DELETED

_RUN = uuid4().hex
"""A `session_uid` means nothing once Blender is started again."""


def follow_deletions(tree: NodeTree) -> None:
    entries = [
        (node, key, value) for node in tree.nodes for key, value in node.get(RP_CHOSEN, {}).items()
    ]
    notes = {value for _, _, value in entries if isinstance(value, str)}
    noted = {_note(each): each for each in bpy.data.objects if notes and _note(each) in notes}
    for node, key, value in entries:
        if value in noted and noted[value].users_collection:
            _replace(node, key, noted[value])
    for obj in _renamed():
        if obj.users_collection:
            obj.name = obj.pop(RP_DELETED)
    targets = {value for _, _, value in entries if isinstance(value, bpy.types.Object)}
    for obj in _unused({each for each in targets if not each.users_collection}):
        for node, key, value in entries:
            if value == obj:
                _replace(node, key, _note(obj))
    for obj in [*noted.values(), *targets]:
        if obj.users == 0 and obj.is_editable and RP_DELETED not in obj:
            obj[RP_DELETED], obj.name = obj.name, ".RP Deleted"


def give_names_back() -> None:
    """Before an undo. If a name has been taken, an undo step already holds the change."""
    for obj in _renamed():
        if obj[RP_DELETED] not in bpy.data.objects:
            obj.name = obj.pop(RP_DELETED)


def _note(obj: Object) -> str:
    return f"{_RUN} {obj.session_uid}"


def _renamed() -> list[Object]:
    return [each for each in bpy.data.objects if RP_DELETED in each and each.is_editable]


def _replace(node: Node, key: str, value: Object | str) -> None:
    """An entry cannot change its type in place."""
    entries = dict(node[RP_CHOSEN].items()) | {key: value}
    del node[RP_CHOSEN]
    node[RP_CHOSEN] = entries


def _unused(objects: set[Object]) -> set[Object]:
    """One that still serves, as a parent does, stays, or the saved shot would differ."""
    users = bpy.data.user_map(subset=objects) if objects else {}
    idle = bpy.types.CompositorNodeTree, bpy.types.Scene  # A scene remembers its active object.
    return {obj for obj in objects if all(isinstance(each, idle) for each in users[obj] - objects)}
