"""The Mesh Outlines panel: the active object's line, and smooth normals for game engines."""

from typing import Any

from .tab import TabPanel


class MeshOutlinesPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_mesh_outlines"
    bl_order = 60
    bl_label = "Mesh Outlines"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        from ...scene.inputs import field_named
        from ...scene.outlines.hull import shown_outline
        from ..drawing.inputs import draw_inputs

        buttons = self.layout.row(align=True)
        buttons.operator("rushing_place.add_outline", icon="MOD_LINEART")
        buttons.operator("rushing_place.remove_outline", text="", icon="X")
        if (modifier := shown_outline(context.object)) is None:
            return
        if modifier.id_data != context.object:
            self.layout.label(text=modifier.id_data.name, icon="OBJECT_DATA", translate=False)
        in_pixels = getattr(*field_named(modifier, "unit")) == "Pixels"
        unused = ["Thickness" if in_pixels else "Width"]
        if getattr(*field_named(modifier, "adaptive")):
            unused.append("Colour")
        draw_inputs(self.layout, modifier, without=unused)
        if len(context.selected_objects) > 1 or modifier.id_data != context.object:
            self.layout.operator("rushing_place.copy_outline", icon="DUPLICATE")
        if context.scene.camera is None:
            self.layout.label(text="Lines need a camera", icon="INFO")


class GameEnginesPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_game_engines"
    bl_parent_id = MeshOutlinesPanel.bl_idname
    bl_label = "Game Engines"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        from ...scene.outlines.names import STORES
        from ..drawing.values import labelled

        scene, thing = context.scene, context.object
        labelled(self.layout.row(), "Store In").prop(scene, "rp_normal_store", text="")
        self.layout.operator("rushing_place.bake_smooth_normals", icon="NORMALS_VERTEX")
        if thing and thing.type == "MESH":
            is_baked = STORES[scene.rp_normal_store] in thing.data.attributes
            text, icon = ("Baked", "CHECKMARK") if is_baked else ("Not baked", "DOT")
            self.layout.label(text=text, icon=icon)
        self.layout.prop(scene, "rp_bake_on_import")
        self.layout.operator("rushing_place.export_model", icon="EXPORT")
