"""Lists of objects: those of an effect's mask, and the look's subject."""

import bpy
from bpy.types import Collection, Node, Object, Scene, UILayout

from ...scene.compositing.mattes import chosen
from ...scene.compositing.subject import is_subject_found, subject_of

_LISTED = 8


def draw_chosen(layout: UILayout, node: Node, index: int) -> None:
    layout = layout.column()
    targets = chosen(node)
    _draw_list(layout, targets, "choose_objects", "drop_object", index=index)
    layout.operator("rushing_place.give_own_values").index = index


def draw_subject(layout: UILayout, scene: Scene) -> None:
    layout = layout.box().column()
    targets = subject_of(scene)
    origin = ", found by Fit Tones" if is_subject_found(scene) else ""
    layout.label(text=f"Subject{origin}" if targets else "No subject yet")
    _draw_list(layout, targets, "choose_subject", "drop_subject")


def _draw_list(
    layout: UILayout, targets: list[Object | Collection], adder: str, dropper: str, **values: int
) -> None:
    """`values` are given to both operators."""
    column, buttons = layout.column(align=True), []
    for entry, target in enumerate(targets[:_LISTED]):
        row = column.row(align=True)
        is_collection = isinstance(target, bpy.types.Collection)
        icon = "OUTLINER_COLLECTION" if is_collection else "OBJECT_DATA"
        row.label(text=target.name, icon=icon, translate=False)
        buttons.append(row.operator(f"rushing_place.{dropper}", text="", icon="X", emboss=False))
        buttons[-1].entry = entry
    if targets[_LISTED:]:
        column.label(text=f"and {len(targets) - _LISTED} more")
    row = layout.row(align=True)
    for source in ("SELECTION", "COLLECTION"):
        buttons.append(row.operator(f"rushing_place.{adder}", text=source.title(), icon="ADD"))
        buttons[-1].source = source
    for button in buttons:
        for name, value in values.items():
            setattr(button, name, value)
