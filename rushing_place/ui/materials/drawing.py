"""The Materials panel: a button for each preset, and the values of the active material."""

from bpy.types import Context, UILayout

from ...blender.names import RP_POWER, RP_PRESET
from ...scene.surfaces.shading import active_style, styled_node
from ..common.inputs import draw_inputs
from ..common.presets import draw_preset_pictures
from ..elements.drawing import draw_parts
from .presets import MATERIALS

# These suit any object, and are listed before the materials of elements.
_FOR_ANYTHING = {"cel", "cel-body", "cel-face", "cel-hair", "paint", "toon", "toon-graph"}


def draw_materials(layout: UILayout, context: Context) -> None:
    obj = context.object
    material = active_style(obj)
    node = styled_node(material)
    if not context.selected_objects:
        layout.label(text="Select objects to restyle", icon="INFO")
    _draw_presets(layout, material.get(RP_PRESET) if material and node else None)
    if RP_POWER in context.scene:
        row = layout.row(align=True)
        row.prop(context.scene, f'["{RP_POWER}"]', text="Scene Power", slider=True)
        row.prop_decorator(context.scene, f'["{RP_POWER}"]')
    if obj and len(obj.material_slots) > 1:
        slots = obj, "material_slots", obj, "active_material_index"
        layout.template_list("MATERIAL_UL_matslots", "rushing_place", *slots, rows=2)
    elif node:
        layout.prop(material, "name", text="", icon="MATERIAL")
    if node:
        draw_inputs(layout, node)
        draw_parts(layout, obj)


def _draw_presets(layout: UILayout, current: str | None) -> None:
    presets = sorted(MATERIALS.presets(), key=lambda each: each.key not in _FOR_ANYTHING)
    draw_preset_pictures(layout, "rushing_place.assign_material", presets, current=current)
    row = layout.row(align=True)
    row.operator("rushing_place.revert_material", text="Revert", icon="LOOP_BACK")
    row.operator("rushing_place.save_material_preset", text="", icon="FILE_TICK")
    row.operator("rushing_place.load_material_preset", text="", icon="FILEBROWSER")
