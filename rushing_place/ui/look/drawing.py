"""The Look panel: presets, preview and render, and what would spoil the ink."""

from bpy.types import Context, Scene, UILayout

from ...scene.assets.look_pictures import PLAIN_PICTURE
from ...scene.look import disturbances, has_look
from .. import live
from ..common.layout import draw_note
from ..common.pictures import icon_of, picture_button
from . import viewport
from .gallery import draw_gallery, draw_try_button
from .hooks import errands, picker
from .last_video import draw_last_video
from .panel import PresetMenu
from .passes import faults
from .presets import LOOKS, picture_of

_THUMBNAIL = 3  # in heights of a button
_MOST_FAULTS = 3


def draw_look(layout: UILayout, context: Context) -> None:
    if has_look(context.scene):
        _draw_current(layout, context)
        _draw_disturbances(layout, context.scene)
        _draw_faults(layout, context.scene)
    else:
        draw_gallery(layout, context.scene)


def _draw_current(layout: UILayout, context: Context) -> None:
    scene, split = context.scene, layout.split(factor=0.28)
    preset = LOOKS.called(picker.look_name(scene))
    picture = icon_of(picture_of(preset, scene) if preset else PLAIN_PICTURE)
    cover = picture_button(split.column(align=True), picture, _THUMBNAIL)
    cover.operator("rushing_place.show_looks", text="", emboss=False)
    column = split.column(align=True)
    row = column.row(align=True)
    row.prop(context.window_manager, picker.PROPERTY, text="", icon="NONE", translate=False)
    row.menu(PresetMenu.bl_idname, text="", icon="PRESET")
    row.operator("rushing_place.remove_look", text="", icon="X")
    column.operator("rushing_place.show_looks", icon="IMGDISPLAY")
    draw_try_button(column, scene)

    _draw_previews(layout, context)
    row = layout.row(align=True)
    row.scale_y = 1.2
    row.operator("rushing_place.playblast", icon="FILE_MOVIE")
    # In the button's own place, so that nothing moves under the pointer when the fit arrives.
    if progress := errands.fit_progress(scene):
        row.operator("rushing_place.render_film", text=progress, icon="SORTTIME")
    else:
        row.operator("rushing_place.render_film", icon="RENDER_ANIMATION")
    draw_last_video(layout, scene)
    if note := errands.note_on(scene):
        draw_note(layout, note)


def _draw_previews(layout: UILayout, context: Context) -> None:
    """The fast preview is on the left and the exact one on the right, like the row below."""
    space = context.space_data
    is_live = live.is_on(space.shading)
    row = layout.row(align=True)
    row.scale_y = 1.2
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
