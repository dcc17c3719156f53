from typing import Any

from .action import Action
from .file_choosers import PresetSaver


class SaveMaterialPreset(PresetSaver, Action):
    """Save the active material's values, named as the file. One in this folder gets a button"""

    bl_idname = "rushing_place.save_material_preset"
    bl_label = "Save Material Preset"
    bl_options = set()

    @classmethod
    def obstacle(cls, context: Any) -> str:
        from ...scene.materials.styling import styled_node

        is_ours = context.object and styled_node(context.object.active_material)
        return "" if is_ours else "Assign a material to the active object first"

    def invoke(self, context: Any, event: Any) -> Any:
        from ..shelves import MATERIALS

        self.filepath = str(MATERIALS.own_folder(create=True) / "My Material.toml")
        return super().invoke(context, event)

    def act(self, context: Any) -> None:
        from ...scene.materials.presets import save_preset
        from ...scene.materials.styling import preset_of
        from ..shelves import MATERIALS

        path = MATERIALS.file_to_save(self.filepath, replace=self.replace)
        save_preset(preset_of(context.object.active_material, path.stem), path)
        self.report({"INFO"}, f"Saved the preset {path.stem!r}")
