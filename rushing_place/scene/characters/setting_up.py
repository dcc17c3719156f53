"""The action and its revert."""

from collections.abc import Iterable
from typing import NamedTuple

import bpy
from bpy.types import Object, Scene

from ...blender import originals
from ...blender.names import RP_CHARACTER, RP_HEAD
from ...blender.objects import with_children
from ...blender.rigs import rig_of
from ...errors import UserError
from ..compositing.tone import CONTRAST, VIEW
from ..faces.finding import Head, find_head
from ..faces.parts import Part
from ..faces.shaping import ball_of, follow_faces, hold_shadow_gap, shape_head, unshape_head
from ..library import key_of
from ..look import has_look
from ..materials.assigning import (
    assign_slots,
    can_restyle,
    restore_styles,
    revert_material,
    styles_of,
    why_not_restyled,
)
from ..materials.presets import load_preset
from ..outlines.copies import own_outlines
from ..outlines.hull import outline_each, remove_outline
from ..sight.casters import placed_in, with_scattered
from ..surfaces.choosing import without_elements
from ..surfaces.records import is_assigned
from ..surfaces.shading import styled_node
from ..surfaces.traits import element_traits
from . import FEATURE
from .following import refit_balls

_DULLING_VIEWS = ("AgX", "Filmic")
_CEL = ("cel", "cel_face")
_LINE = 1 / 360  # of the frame's height


class Choices(NamedTuple):
    """What was taken for what, by name."""

    name: str
    head: str
    """The bone or the object. Empty if no head was found."""
    face: list[str]
    cards: list[str]
    hair: list[str]

    def __str__(self) -> str:
        if not self.head:
            return f"{self.name}: no head was found, so all of it has plain cel"
        lists = {"face": self.face, "cards": self.cards, "hair": self.hair}
        found = (f"{role}: {', '.join(names) or 'none'}" for role, names in lists.items())
        return f"{self.name}: head: {self.head}; {'; '.join(found)}"


def set_up_character(
    scene: Scene, objects: Iterable[Object], *, head: str = "", true_colours: bool = True
) -> list[Choices]:
    """Materials, face and outline, for each character that these objects belong to.

    `head` names the bone, where it is not found. `true_colours` takes AgX or Filmic off.
    """
    characters = characters_among(objects)
    if not characters:
        raise UserError("Select a character: its rig or any of its meshes, not an instance.")
    if linked := [obj for each in characters.values() for obj in each if not can_restyle(obj)]:
        raise UserError(f"{linked[0].name} is linked. Make an editable library override first.")
    for obj in (obj for each in characters.values() for obj in each):
        if reason := why_not_restyled(obj):
            raise UserError(f"{obj.name} {reason}.")
    refit_balls()
    bpy.context.view_layer.update()
    heads = {root: find_head(meshes, head) for root, meshes in characters.items()}
    chosen = [_set_up(scene, root, characters[root], heads[root]) for root in characters]
    is_dulled = scene.view_settings.view_transform in _DULLING_VIEWS and not has_look(scene)
    if true_colours and is_dulled and not scene.library:
        hold_view(scene)
    return chosen


def revert_character(scene: Scene, objects: Iterable[Object]) -> None:
    meshes = set_up_among(objects)
    if not meshes:
        raise UserError("Nothing selected was set up as a character.")
    revert_material(meshes)
    lined = [obj for obj in meshes if obj[RP_CHARACTER]["added_outline"] and own_outlines(obj)]
    if lined:
        remove_outline(scene, lined, children=False)
    for obj in meshes:
        unshape_head(obj)
    restore_styles({obj: obj.pop(RP_CHARACTER).get("styles", {}) for obj in meshes})
    release_views()
    if scene.is_editable and not _any_character(with_scattered(placed_in(scene))):
        originals.release(scene, FEATURE)


def hold_view(scene: Scene) -> None:
    originals.hold(scene, FEATURE, {VIEW: "Standard", CONTRAST: "None"})


def file_has_characters() -> bool:
    return _any_character(bpy.data.objects)


def release_views() -> list[Scene]:
    """Once the file has no character, since one can be in a shot in many ways. Returns whose."""
    if file_has_characters():
        return []
    held = [s for s in bpy.data.scenes if s.is_editable and originals.held_paths(s, FEATURE)]
    for scene in held:
        originals.release(scene, FEATURE)
    return held


def _any_character(objects: Iterable[Object]) -> bool:
    return any(RP_CHARACTER in obj for obj in objects)


def set_up_among(objects: Iterable[Object]) -> list[Object]:
    meshes = (obj for each in characters_among(objects).values() for obj in each)
    return [obj for obj in meshes if RP_CHARACTER in obj and obj.is_editable]


def choices_of(obj: Object) -> Choices:
    record = obj[RP_CHARACTER]
    return Choices(record["name"], record["head"], *(list(record[n]) for n in Choices._fields[2:]))


def characters_among(objects: Iterable[Object]) -> dict[Object, list[Object]]:
    """The meshes of each rig. What has no rig is one more character."""
    chosen = with_children(each.parent or each if RP_HEAD in each else each for each in objects)
    rigs = set(map(rig_of, chosen))
    found: dict[Object | None, list[Object]] = {}
    for obj in bpy.data.objects:
        if obj.type == "MESH" and (rig := rig_of(obj)) in rigs and (rig or obj in chosen):
            found.setdefault(rig, []).append(obj)
    return {
        rig or meshes[0]: kept
        for rig, meshes in found.items()
        if (kept := without_elements(meshes, set(element_traits())))
    }


def _set_up(scene: Scene, root: Object, meshes: list[Object], head: Head | None) -> Choices:
    body, hair, face = (load_preset(f"cel-{each}") for each in ("body", "hair", "face"))
    special = {(each.obj, each.number): hair for each in head.hair} if head else {}
    special |= {(each.obj, each.number): face for each in head.face} if head else {}
    # A second click keeps what the artist has tuned, unless it is for another head.
    kept = {obj: _slots_in_cel(obj, head) for obj in meshes}
    fresh = [obj for obj in meshes if not 0 < len(obj.material_slots) == len(kept[obj])]
    # A line that the artist has already set stays as it is.
    bare = [obj for obj in meshes if not own_outlines(obj)]
    choices = _choices(root, head)
    for obj in meshes:  # First, because the record keeps earlier styles in the file.
        _record(obj, choices, adds_outline=obj in bare)
    necks = [head.neck.obj] if head and head.neck else []
    shaped = dict.fromkeys([*(obj for obj, _ in special), *necks])
    if head:
        shape_head(head, shaped)
    for obj in [each for each in meshes if each not in shaped and ball_of(each)]:
        unshape_head(obj)
    if head:
        for obj in set(fresh) - {each.obj for each in head.face} - set(necks):
            hold_shadow_gap(obj, head)
    assign_slots(
        scene, fresh, lambda obj, at: None if at in kept[obj] else special.get((obj, at), body)
    )
    follow_faces(meshes)
    if bare:
        width = round(max(scene.render.resolution_y * _LINE, 1), 1)
        outline_each(scene, bare, {"width": width, "surface_colour": 1})
    return choices


def _record(obj: Object, choices: Choices, *, adds_outline: bool) -> None:
    record = obj.pop(RP_CHARACTER, None) or {"added_outline": False, "styles": styles_of(obj)}
    record["added_outline"] |= adds_outline
    obj[RP_CHARACTER] = record | choices._asdict()


def _slots_in_cel(obj: Object, head: Head | None) -> list[int]:
    """Those that still have cel, if it was set up for this head."""
    if RP_CHARACTER not in obj or obj[RP_CHARACTER]["head"] != _head_name(head):
        return []
    nodes = (
        styled_node(slot.material) if is_assigned(slot) else None for slot in obj.material_slots
    )
    return [at for at, node in enumerate(nodes) if node and key_of(node.node_tree) in _CEL]


def _head_name(head: Head | None) -> str:
    return head.bone or head.holder.name if head else ""


def _choices(root: Object, head: Head | None) -> Choices:
    if head is None:
        return Choices(root.name, "", [], [], [])
    skin, cards = ([p for p in head.face if p.is_card == is_card] for is_card in (False, True))
    return Choices(root.name, _head_name(head), *map(_names, (skin, cards, head.hair)))


def _names(parts: list[Part]) -> list[str]:
    """Of their materials, or of their objects where those have one."""
    names = (
        each.original.name if each.original and len(each.obj.material_slots) > 1 else each.obj.name
        for each in parts
    )
    return sorted(set(names))
