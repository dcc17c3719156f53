from typing import Any

from bpy.types import Context, Event

from ...common.file_choosers import PresetSaver
from ...common.operator import BaseOperator


class SaveMaterialPreset(PresetSaver, BaseOperator):
    """Save the active material's values, named as the file. One in this folder gets a button"""

    bl_idname = "rushing_place.save_material_preset"
    bl_label = "Save Material Preset"
    bl_options = set()

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.surfaces.shading import styled_node

        is_ours = context.object and styled_node(context.object.active_material)
        return "" if is_ours else "Assign a material to the active object first"

    def invoke(self, context: Context, event: Event) -> Any:
        from ...common.preset_kinds import MATERIALS

        self.filepath = str(MATERIALS.own_folder(create=True) / "My Material.toml")
        return super().invoke(context, event)

    def run(self, context: Context) -> None:
        from ....scene.materials.presets import save_preset
        from ....scene.materials.styling import preset_of
        from ...common.preset_kinds import MATERIALS

        path = MATERIALS.file_to_save(self.filepath, replace=self.replace)
        save_preset(preset_of(context.object.active_material, path.stem), path)
        self.report({"INFO"}, f"Saved the preset {path.stem!r}")
