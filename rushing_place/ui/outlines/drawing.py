"""The Mesh Outlines panel: the active object's line, and smooth normals for game engines."""

from bpy.types import Context, UILayout

from ...blender.inputs import field_named
from ...blender.names import RP_BAKE_ON_IMPORT, RP_NORMAL_STORE, STORES
from ...scene.outlines.hull import shown_outline
from ..common.inputs import draw_inputs
from ..common.layout import labelled, section


def draw_mesh_outlines(layout: UILayout, context: Context) -> None:
    _draw_outline(layout, context)
    if body := section(layout, "Game Engines"):
        _draw_game_engines(body, context)


def _draw_outline(layout: UILayout, context: Context) -> None:
    buttons = layout.row(align=True)
    buttons.operator("rushing_place.add_outline", icon="MOD_LINEART")
    buttons.operator("rushing_place.remove_outline", text="", icon="X")
    if (modifier := shown_outline(context.object)) is None:
        return
    if modifier.id_data != context.object:
        layout.label(text=modifier.id_data.name, icon="OBJECT_DATA", translate=False)
    in_pixels = getattr(*field_named(modifier, "unit")) == "Pixels"
    unused = ["Thickness" if in_pixels else "Width"]
    if getattr(*field_named(modifier, "adaptive")):
        unused.append("Colour")
    draw_inputs(layout, modifier, without=unused)
    if len(context.selected_objects) > 1 or modifier.id_data != context.object:
        layout.operator("rushing_place.copy_outline", icon="DUPLICATE")
    if context.scene.camera is None:
        layout.label(text="Lines need a camera", icon="INFO")


def _draw_game_engines(layout: UILayout, context: Context) -> None:
    scene, obj = context.scene, context.object
    labelled(layout.row(), "Store In").prop(scene, RP_NORMAL_STORE, text="")
    layout.operator("rushing_place.bake_smooth_normals", icon="NORMALS_VERTEX")
    if obj and obj.type == "MESH":
        is_baked = STORES[scene.rp_normal_store] in obj.data.attributes
        text, icon = ("Baked", "CHECKMARK") if is_baked else ("Not baked", "DOT")
        layout.label(text=text, icon=icon)
    layout.prop(scene, RP_BAKE_ON_IMPORT)
    layout.operator("rushing_place.export_model", icon="EXPORT")
