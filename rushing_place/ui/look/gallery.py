"""Every look as a thumbnail, in groups: in the sidebar at first, and later in a wide pop-up."""

from bpy.types import Context, Scene, UILayout

from ...effects.presets import by_group
from ..common.layout import draw_note
from ..common.pictures import icon_of
from ..common.presets import draw_preset_pictures
from .hooks import errands
from .hooks.picker import look_name
from .presets import LOOKS, picture_of


def draw_gallery(layout: UILayout, scene: Scene) -> None:
    row = layout.row(align=True)
    draw_try_button(row, scene)
    row.operator("rushing_place.load_preset", text="", icon="FILEBROWSER")
    if note := errands.note_on(scene):
        draw_note(layout, note)
    _draw_groups(layout, scene, menu_columns=0, size=3)


def draw_wide_gallery(layout: UILayout, context: Context) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    _draw_groups(layout, context.scene, menu_columns=9, size=6.2)


def draw_try_button(layout: UILayout, scene: Scene) -> None:
    if progress := errands.progress(errands.TRIAL, scene):
        layout.operator("rushing_place.stop_trying", text=progress, icon="X", translate=False)
    else:
        layout.operator("rushing_place.try_looks", icon="RENDER_STILL")


def _draw_groups(layout: UILayout, scene: Scene, menu_columns: int, size: float) -> None:
    for title, presets in by_group(LOOKS.presets()).items():
        group = layout.column(align=True)
        heading = group.row()
        heading.scale_y = 1.2 if menu_columns else 0.7
        heading.label(text=title)
        draw_preset_pictures(
            group,
            "rushing_place.apply_look",
            presets,
            current=look_name(scene),
            icon=lambda preset: icon_of(picture_of(preset, scene)),
            menu_columns=menu_columns,
            size=size,
        )
