"""The Thumbnails panel: icons for objects, collections or a folder of models."""

from bpy.types import Context, UILayout

from ..common.layout import section
from .hooks import ThumbnailSettings, settings_of


def draw_thumbnails(layout: UILayout, context: Context) -> None:
    settings = settings_of(context.scene)
    _draw_source(layout.column(align=True), settings, context)
    size = layout.row(align=True)
    size.prop(settings, "width", text="W")
    size.prop(settings, "height", text="H")
    look = layout.column(align=True)
    look.prop(settings, "look", text="", icon="SHADERFX")
    if settings.look != "NONE":
        look.prop(settings, "fit")
    behind = layout.column(align=True)
    behind.prop(settings, "background", text="", icon="IMAGE_BACKGROUND")
    if settings.background == "COLOUR":
        behind.prop(settings, "colour", text="")
    elif settings.background == "IMAGE":
        behind.prop(settings, "image", text="", placeholder="Picture")
    layout.prop(settings, "output", text="", placeholder="Output Folder")
    button = layout.row()
    button.scale_y = 1.4
    button.operator("rushing_place.render_thumbnails", icon="RENDER_STILL")

    if body := section(layout, "View and Quality"):
        _draw_options(body, settings)


def _draw_source(column: UILayout, settings: ThumbnailSettings, context: Context) -> None:
    column.prop(settings, "source", text="", icon="OBJECT_DATA")
    if settings.source == "FOLDER":
        column.prop(settings, "folder", text="", placeholder="Models Folder")
    elif settings.source == "COLLECTIONS":
        active = context.view_layer.active_layer_collection
        column.label(text=active.name, icon="OUTLINER_COLLECTION", translate=False)
        if active.children:
            column.prop(settings, "split")


def _draw_options(layout: UILayout, settings: ThumbnailSettings) -> None:
    view = layout.column(align=True)
    for name in ("turn", "tilt", "margin"):
        view.prop(settings, name)
    layout.prop(settings, "orthographic")
    quality = layout.column(align=True)
    quality.prop(settings, "engine", text="", icon="SCENE")
    quality.prop(settings, "samples")
    layout.prop(settings, "replace")
