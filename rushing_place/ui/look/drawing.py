"""The Look panel: presets, preview and render, and what would spoil the ink."""

from bpy.types import Context, Scene, UILayout

from ...scene.look import disturbances, has_look
from .. import live
from . import viewport
from .hooks import picker
from .panel import PresetMenu
from .passes import faults
from .presets import LOOKS, picture_of

# In heights of a button: small enough to leave the other panels in sight on a 1080p screen.
_THUMBNAIL = 4
_MOST_FAULTS = 3


def draw_look(layout: UILayout, context: Context) -> None:
    if has_look(context.scene):
        _draw_current(layout, context)
        _draw_disturbances(layout, context.scene)
        _draw_faults(layout, context.scene)
    else:
        _draw_gallery(layout)


def _draw_gallery(layout: UILayout) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True)
    for preset in LOOKS.presets():
        cell = grid.column(align=True)
        # A picture cannot be a button, so it is given no height and a blank button covers it.
        picture, cover = cell.column(align=True), cell.column(align=True)
        picture.ui_units_y, cover.scale_y = 0.01, _THUMBNAIL
        picture.template_icon(picker.icon(picture_of(preset)), scale=_THUMBNAIL)
        for button in (
            cover.operator("rushing_place.apply_look", text="", emboss=False),
            cell.operator("rushing_place.apply_look", text=preset.name, translate=False),
        ):
            button.preset = preset.key
    layout.operator("rushing_place.load_preset", text="Load Preset...", icon="FILEBROWSER")


def _draw_current(layout: UILayout, context: Context) -> None:
    column = layout.column(align=True)
    column.template_icon_view(
        context.window_manager, picker.PROPERTY, show_labels=True, scale=6, scale_popup=6.4
    )
    row = column.row(align=True)
    row.menu(PresetMenu.bl_idname, text=picker.look_name(context.scene), translate=False)
    row.operator("rushing_place.remove_look", text="", icon="X")

    _draw_previews(layout, context)
    row = layout.row(align=True)
    row.scale_y = 1.3
    row.operator("rushing_place.playblast", icon="FILE_MOVIE")
    row.operator("rushing_place.render_film", icon="RENDER_ANIMATION")


def _draw_previews(layout: UILayout, context: Context) -> None:
    """The fast preview is on the left and the exact one on the right, like the row below."""
    space = context.space_data
    is_live = live.is_on(space.shading)
    row = layout.row(align=True)
    row.scale_y = 1.3
    row.operator("rushing_place.toggle_live_preview", depress=is_live)
    is_composited = viewport.is_previewing(space.shading, context.scene)
    row.operator("rushing_place.toggle_preview", depress=is_composited)
    if is_live and (reason := live.why_paused(space, space.region_3d, context.scene)):
        layout.label(text=reason, icon="INFO")


def _draw_disturbances(layout: UILayout, scene: Scene) -> None:
    if changed := disturbances(scene):
        box = layout.box().column()
        box.label(text="Ink would be wrong. Changed:", icon="ERROR")
        for name in changed:
            box.label(text=name, icon="DOT")
        box.alert = True
        box.operator("rushing_place.fix_colour")


def _draw_faults(layout: UILayout, scene: Scene) -> None:
    if found := faults(scene):
        box = layout.box().column(align=True)
        box.label(text="Marks or lines may be off at", icon="ERROR")
        for each in found[:_MOST_FAULTS]:
            box.label(text=each.subject, icon="DOT", translate=False)
        if len(found) > _MOST_FAULTS:
            box.label(text=f"and {len(found) - _MOST_FAULTS} more", icon="BLANK1")
        box.separator()
        box.operator("rushing_place.check_shot", text="Say Why", icon="INFO")
