"""The offer to update, shown only in a file that holds older groups."""

from bpy.types import Context, UILayout


def draw_update(layout: UILayout, context: Context) -> None:
    note = layout.column(align=True)
    note.scale_y = 0.8
    note.label(text="This file has older node groups,")
    note.label(text="and renders as it always did.")
    layout.operator("rushing_place.update_groups", icon="FILE_REFRESH")
