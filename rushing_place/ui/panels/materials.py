"""The Materials panel: a button for each preset, and the values of the active material."""

from typing import Any

from .tab import TabPanel


class MaterialsPanel(TabPanel):
    bl_idname = "RUSHING_PLACE_PT_materials"
    bl_order = 50
    bl_label = "Materials"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        from ...scene.materials.needs import POWER
        from ...scene.materials.styling import PRESET, styled_node
        from ..drawing.inputs import draw_inputs

        layout, thing = self.layout, context.object
        material: Any = thing.active_material if thing else None
        node = styled_node(material)
        _draw_presets(layout, material.get(PRESET) if node else None)
        if POWER in context.scene:
            row = layout.row(align=True)
            row.prop(context.scene, f'["{POWER}"]', text="Scene Power", slider=True)
            row.prop_decorator(context.scene, f'["{POWER}"]')
        if thing and len(thing.material_slots) > 1:
            slots = thing, "material_slots", thing, "active_material_index"
            layout.template_list("MATERIAL_UL_matslots", "rushing_place", *slots, rows=2)
        elif node:
            layout.prop(material, "name", text="", icon="MATERIAL")
        if node:
            draw_inputs(layout, node)


def _draw_presets(layout: Any, current: str | None) -> None:
    from ..shelves import MATERIALS

    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    grid.scale_y = 1.3
    for entry in MATERIALS.presets():
        options = {"text": entry.name, "translate": False, "depress": entry.name == current}
        grid.operator("rushing_place.assign_material", **options).preset = entry.key
    row = layout.row(align=True)
    row.operator("rushing_place.revert_material", text="Revert", icon="LOOP_BACK")
    row.operator("rushing_place.save_material_preset", text="", icon="FILE_TICK")
    row.operator("rushing_place.load_material_preset", text="", icon="FILEBROWSER")
