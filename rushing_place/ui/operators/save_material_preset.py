from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty

from ...errors import UserError
from .action import Action
from .file_choosers import PresetChooser


class SaveMaterialPreset(PresetChooser, Action):
    """Save the active material's values, named as the file. One in this folder gets a button"""

    bl_idname = "rushing_place.save_material_preset"
    bl_label = "Save Material Preset"
    bl_options = set()

    replace: BoolProperty(  # type: ignore[valid-type]
        name="Replace",
        description="Overwrite a file of that name. That cannot be undone",
        options={"SKIP_SAVE"},
    )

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

        if not bpy.path.basename(self.filepath).removesuffix(".toml").strip():
            raise UserError("Give the preset's file a name.")
        path = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), ".toml"))
        if path.exists() and not self.replace:
            raise UserError(f"{path} exists. Choose another name, or tick Replace.")
        save_preset(preset_of(context.object.active_material, path.stem), path)
        self.report({"INFO"}, f"Saved the preset {path.stem!r}")
