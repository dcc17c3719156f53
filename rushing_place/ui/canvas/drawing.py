"""The Canvas panel: what is paintable, the brush, the border, trails and the box."""

from bpy.types import Context, Object, UILayout

from ...scene.canvas.box import followed, mask_of, resolution_of
from ...scene.canvas.store import tile_count
from ...scene.canvas.tiles import MOST_TILES
from ...scene.canvas.trails import trails_of
from ..common.inputs import draw_inputs
from ..common.layout import labelled, section
from .hooks.settings import CanvasSettings
from .hooks.tool import TOOL
from .operators import current_canvas


def draw_canvas(layout: UILayout, context: Context) -> None:
    settings = context.scene.rp_canvas
    if (canvas := current_canvas(context)) is None:
        layout.operator("rushing_place.add_canvas", icon="ADD")
        return
    row = layout.row(align=True)
    if canvas == context.view_layer.objects.active:
        row.prop(canvas, "name", text="", icon="CUBE")
    else:
        row.prop(settings, "canvas", text="", icon="CUBE", placeholder=canvas.name)
    row.operator("rushing_place.add_canvas", text="", icon="ADD")
    if body := section(layout, "Selected Objects", is_open=True):
        _draw_paintable(body, settings)
    if body := section(layout, "Brush", is_open=True):
        _draw_brush(body, context)
    if body := section(layout, "Border"):
        draw_inputs(body, mask_of(canvas).nodes["Border"])
    if body := section(layout, "Trails"):
        _draw_trails(body, canvas, settings)
    if body := section(layout, "Box"):
        _draw_box(body, canvas)


def _draw_paintable(layout: UILayout, settings: CanvasSettings) -> None:
    layout.row().prop(settings, "mode", expand=True)
    column = layout.column(align=True)
    if settings.mode == "MATERIAL":
        labelled(column, "Painted").prop(settings, "material", text="")
    labelled(column, "Only").prop(settings, "only", text="", placeholder="All")
    row = layout.split(factor=0.62, align=True)
    row.operator("rushing_place.make_paintable")
    row.operator("rushing_place.revert_paintable")


def _draw_brush(layout: UILayout, context: Context) -> None:
    settings = context.scene.rp_canvas
    tool = context.workspace.tools.from_space_view3d_mode("OBJECT")
    is_held = context.mode == "OBJECT" and tool is not None and tool.idname == TOOL
    row = layout.row()
    row.enabled = context.mode == "OBJECT"
    button = row.operator("wm.tool_set_by_id", text="Use Brush", icon="BRUSH_DATA", depress=is_held)
    button.name = "builtin.select_box" if is_held else TOOL
    if not row.enabled:
        layout.label(text="Go to Object Mode first", icon="INFO")
    if (shading := context.space_data.shading).type in {"SOLID", "WIREFRAME"}:
        layout.prop_enum(shading, "type", "MATERIAL", text="Show Paint")
    layout.row().prop(settings, "action", expand=True)
    column = layout.column(align=True)
    column.prop(settings, "radius")
    column.prop(settings, "softness")
    layout.operator("rushing_place.clear_canvas", icon="TRASH")


def _draw_trails(layout: UILayout, canvas: Object, settings: CanvasSettings) -> None:
    column = layout.column(align=True)
    column.prop(settings, "brush", text="", placeholder="Animated Object")
    column.prop(settings, "reach")
    column.operator("rushing_place.record_trail", icon="REC")
    for number, brush in trails_of(canvas).items():
        row = layout.row(align=True)
        row.label(text=brush.name if brush else "Deleted Object", icon="ANIM", translate=False)
        row.operator("rushing_place.remove_trail", text="", icon="X").number = number


def _draw_box(layout: UILayout, canvas: Object) -> None:
    text = f"Resolution: {resolution_of(canvas)}"
    layout.operator("rushing_place.set_canvas_resolution", text=text)
    row = layout.row(align=True)
    target = followed(canvas)
    text = f"Follows {target.name}" if target else "Follow an Object"
    row.operator("rushing_place.follow_with_canvas", text=text, translate=False)
    if target:
        row.operator("rushing_place.follow_with_canvas", text="", icon="X").target = ""
    count = tile_count(mask_of(canvas))
    layout.progress(text=f"{count} of {MOST_TILES} tiles", factor=count / MOST_TILES)
