"""The Mesh Outlines panel: the active object's line, and smooth normals for game engines."""

from typing import Any

from ...scene.inputs import field_named
from ...scene.outlines.hull import shown_outline
from ...scene.outlines.names import STORES
from ..sections import section
from .inputs import draw_inputs
from .values import labelled


def draw_mesh_outlines(layout: Any, context: Any) -> None:
    _draw_outline(layout, context)
    if body := section(layout, "Game Engines"):
        _draw_game_engines(body, context)


def _draw_outline(layout: Any, context: Any) -> None:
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


def _draw_game_engines(layout: Any, context: Any) -> None:
    scene, thing = context.scene, context.object
    labelled(layout.row(), "Store In").prop(scene, "rp_normal_store", text="")
    layout.operator("rushing_place.bake_smooth_normals", icon="NORMALS_VERTEX")
    if thing and thing.type == "MESH":
        is_baked = STORES[scene.rp_normal_store] in thing.data.attributes
        text, icon = ("Baked", "CHECKMARK") if is_baked else ("Not baked", "DOT")
        layout.label(text=text, icon=icon)
    layout.prop(scene, "rp_bake_on_import")
    layout.operator("rushing_place.export_model", icon="EXPORT")
