"""The part of an effect's Mask sub-panel that lists its objects."""

import bpy
from bpy.types import Node, UILayout

from ...scene.compositing.masks import chosen
from .. import live

_LISTED = 8


def draw_chosen(layout: UILayout, node: Node, index: int) -> None:
    layout = layout.column()
    targets = chosen(node)
    column = layout.column(align=True)
    for entry, target in enumerate(targets[:_LISTED]):
        row = column.row(align=True)
        is_collection = isinstance(target, bpy.types.Collection)
        icon = "OUTLINER_COLLECTION" if is_collection else "OBJECT_DATA"
        row.label(text=target.name, icon=icon, translate=False)
        drop = row.operator("rushing_place.drop_object", text="", icon="X", emboss=False)
        drop.index, drop.entry = index, entry
    if targets[_LISTED:]:
        column.label(text=f"and {len(targets) - _LISTED} more")
    row = layout.row(align=True)
    for source in ("SELECTION", "COLLECTION"):
        choose = row.operator("rushing_place.choose_objects", text=source.title(), icon="ADD")
        choose.index, choose.source = index, source
    layout.operator("rushing_place.give_own_values").index = index
    space = bpy.context.space_data
    if targets and live.is_on(space.shading):
        layout.label(text="Shown in Render Preview", icon="INFO")
