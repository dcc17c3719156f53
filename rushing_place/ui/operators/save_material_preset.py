from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...errors import UserError
from .action import Action


class SaveMaterialPreset(Action):
    """Save the active material's values. A file in the folder offered gets a button here"""

    bl_idname = "rushing_place.save_material_preset"
    bl_label = "Save Material Preset"
    bl_options = set()

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="The .toml file, whose name the preset takes", subtype="FILE_PATH"
    )
    replace: BoolProperty(  # type: ignore[valid-type]
        name="Replace",
        description="Overwrite a file of that name. That cannot be undone",
        options={"SKIP_SAVE"},
    )
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})  # type: ignore[valid-type]

    @classmethod
    def obstacle(cls, context: Any) -> str:
        from ...scene.materials.styling import styled_node

        is_ours = context.object and styled_node(context.object.active_material)
        return "" if is_ours else "Assign a material to the active object first"

    def invoke(self, context: Any, event: Any) -> Any:
        from ..material_catalogue import own_folder

        self.filepath = str(own_folder(create=True) / "My Material.toml")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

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
