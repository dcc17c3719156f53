from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from .action import EffectEdit


class ChooseTexture(EffectEdit):
    """Use an image of your own, packed into the file. With no image, use the built-in texture"""

    bl_idname = "rushing_place.choose_texture"
    bl_label = "Choose Texture"

    parameter: StringProperty(  # type: ignore[valid-type]
        description="The texture's parameter, such as stroke_texture", options={"HIDDEN"}
    )
    filepath: StringProperty(  # type: ignore[valid-type]
        description="The image", subtype="FILE_PATH", options={"SKIP_SAVE"}
    )
    filter_image: BoolProperty(  # type: ignore[valid-type]
        description="List images", default=True, options={"HIDDEN"}
    )
    filter_folder: BoolProperty(  # type: ignore[valid-type]
        description="List folders", default=True, options={"HIDDEN"}
    )

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        from ...scene.look import change_value

        change_value(context.scene, self.index, self.parameter, bpy.path.abspath(self.filepath))
