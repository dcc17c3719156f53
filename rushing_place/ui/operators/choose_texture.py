from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty

from .action import LookEdit


class ChooseTexture(LookEdit):
    """Use an image of your own, packed into the file. With no image, use the built-in texture"""

    bl_idname = "rushing_place.choose_texture"
    bl_label = "Choose Texture"

    index: IntProperty(default=1, options={"HIDDEN"})  # type: ignore[valid-type]
    parameter: StringProperty(options={"HIDDEN"})  # type: ignore[valid-type]
    filepath: StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})  # type: ignore[valid-type]
    filter_image: BoolProperty(default=True, options={"HIDDEN"})  # type: ignore[valid-type]
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})  # type: ignore[valid-type]

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        from ...scene.look import change_value

        change_value(context.scene, self.index, self.parameter, bpy.path.abspath(self.filepath))
