"""Naming a look's subject: what it draws with the heaviest line and the finest marks."""

from collections.abc import Iterable
from difflib import get_close_matches

import bpy
from bpy.types import Collection, Object, Scene

from ...errors import UserError, unknown
from ..compositing import mattes, stack
from ..compositing.subject import store_subject
from ..compositing.subject import subject_of as subject_of
from ..look import read_look


def set_subject(scene: Scene, targets: Iterable[Object | Collection]) -> None:
    """Children count. Fit Tones keeps this subject, and with none it looks for one."""
    read_look(scene)
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Name its subject in its own file.")
    targets = list(targets)
    for target in targets:
        if not isinstance(target, bpy.types.Object | bpy.types.Collection):
            raise UserError(f"A subject is made of objects and collections, not {target!r}.")
        if target.is_embedded_data:
            raise UserError("The scene's own collection holds everything. Choose one within it.")
    # A collection may be filled later. A camera or a lamp that was selected by the way is dropped.
    shown = [each for each in targets if _may_show(each)]
    if targets and not shown:
        raise UserError(f"{targets[0].name!r} has no surface, so it cannot be the subject.")
    store_subject(scene, shown, is_found=False)
    stack.refresh_passes(scene)


def change_subject(
    scene: Scene, add: Iterable[Object | Collection] = (), drop: int | None = None
) -> None:
    """Add to the subject, or drop the entry at a place in its list."""
    kept = [target for entry, target in enumerate(subject_of(scene)) if entry != drop]
    set_subject(scene, [*filter(_may_show, kept), *add])


def target_named(scene: Scene, name: str) -> Object | Collection:
    """An object of the scene or of its instances, or failing that one of its collections."""
    known: dict[str, Object | Collection] = {
        each.name: each for each in scene.collection.children_recursive
    }
    objects = mattes.objects_within([scene.collection])
    known |= {each.name: each for each in sorted(objects, key=lambda obj: obj.name)}
    if name not in known:
        # A scene may hold thousands, which are too many to list.
        raise unknown("object or collection", name, get_close_matches(name, known, 12, 0))
    return known[name]


def _may_show(target: Object | Collection) -> bool:
    if isinstance(target, bpy.types.Collection):
        return True
    return hasattr(target.data, "materials") or bool(mattes.rendered_names([target]))
