from pathlib import Path

from bpy.types import Context

from ...common.preset_operators import SaveToFile
from .assign_material import WithMaterials


class SaveMaterialPreset(WithMaterials, SaveToFile):
    """Save the active material as a preset. In the suggested folder, it gets a button"""

    bl_idname = "rushing_place.save_material_preset"
    bl_label = "Save Material Preset"
    bl_options = set()

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.surfaces.shading import styled_node

        is_ours = context.object and styled_node(context.object.active_material)
        return "" if is_ours else "Assign a material to the active object first"

    def suggested_name(self, context: Context) -> str:
        return "My Material"

    def write(self, context: Context, name: str, path: Path) -> None:
        from ....scene.materials.presets import save_preset
        from ....scene.materials.styling import preset_of

        save_preset(preset_of(context.object.active_material, name), path)
