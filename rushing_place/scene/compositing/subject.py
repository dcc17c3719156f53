"""A look's subject. Its Finish node keeps the list, and so it outlasts the effects."""

from collections.abc import Iterable

from bpy.types import Collection, Object, Scene

from ...blender.names import RP_FOUND
from .host_tree import find_look_tree, look_node, unshared_tree, with_role
from .mattes import chosen, store_chosen


def subject_of(scene: Scene) -> list[Object | Collection]:
    """The objects and collections that are the look's subject."""
    finish = with_role(find_look_tree(scene), "finish")
    targets = chosen(finish) if finish else []
    # Our pointer can keep an object in the file after the user deletes it.
    return [each for each in targets if getattr(each, "users_collection", True)]


def is_subject_found(scene: Scene) -> bool:
    """Whether Fit Tones chose the subject, and so may choose another."""
    finish = with_role(find_look_tree(scene), "finish")
    return bool(finish and finish.get(RP_FOUND))


def store_subject(scene: Scene, targets: Iterable[Object | Collection], *, is_found: bool) -> None:
    finish = look_node(unshared_tree(scene), "finish")
    store_chosen(finish, targets)
    finish[RP_FOUND] = is_found
