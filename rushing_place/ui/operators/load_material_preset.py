from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty

from .assign_material import MaterialAction


class LoadMaterialPreset(MaterialAction):
    """Assign a material preset's file to the selected objects"""

    bl_idname = "rushing_place.load_material_preset"
    bl_label = "Load Material Preset"

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="A material's .toml file", subtype="FILE_PATH"
    )
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})  # type: ignore[valid-type]

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        self.assign(context, Path(bpy.path.abspath(self.filepath)))
