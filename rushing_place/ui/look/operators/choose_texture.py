import bpy
from bpy.props import StringProperty
from bpy.types import Context

from ...common.file_choosers import ImageChooser
from .base import EffectEdit


class ChooseTexture(ImageChooser, EffectEdit):
    """Use an image of your own, packed into the file. With no image, use the built-in texture"""

    bl_idname = "rushing_place.choose_texture"
    bl_label = "Choose Texture"

    parameter: StringProperty(  # type: ignore[valid-type]
        description="The texture's parameter, such as stroke_texture", options={"HIDDEN"}
    )

    def run(self, context: Context) -> None:
        from ....scene.look import change_value

        change_value(context.scene, self.index, self.parameter, bpy.path.abspath(self.filepath))
