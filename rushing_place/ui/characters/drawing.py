"""The Cel Characters panel: the action, what it chose, and the brushes."""

from bpy.types import Context, UILayout

from ...scene.characters.setting_up import Choices, choices_of, set_up_among
from ..common.layout import labelled


def draw_characters(layout: UILayout, context: Context) -> None:
    if not context.selected_objects:
        layout.label(text="Select a character", icon="INFO")
    row = layout.row(align=True)
    row.scale_y = 1.3
    row.operator("rushing_place.set_up_character", icon="USER")
    row.operator("rushing_place.revert_character", text="", icon="LOOP_BACK")
    if meshes := set_up_among([context.object] if context.object else []):
        _draw_choices(layout, choices_of(meshes[0]))
    column = layout.column(align=True)
    column.operator("rushing_place.paint_shade", icon="VPAINT_HLT")
    column.operator("rushing_place.paint_line_width", icon="WPAINT_HLT")


def _draw_choices(layout: UILayout, choices: Choices) -> None:
    box = layout.box()
    if not choices.head:
        box.label(text="No head was found", icon="INFO")
        return
    for role, names in (
        ("Head", [choices.head]),
        ("Face", choices.face),
        ("Cards", choices.cards),
        ("Hair", choices.hair),
    ):
        column = labelled(box, role).column(align=True)
        for name in names or ["None"]:
            column.label(text=name, translate=not names)
    layout.operator("rushing_place.select_head_ball", icon="SPHERE")
