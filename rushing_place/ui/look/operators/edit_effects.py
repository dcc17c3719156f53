import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Context, OperatorProperties

from ...common.file_choosers import ImageChooser
from . import EffectEdit, LookEdit, lacks_look


class AddEffect(LookEdit):
    """Add an effect to the look"""

    bl_idname = "rushing_place.add_effect"
    bl_label = "Add Effect"

    effect: StringProperty(  # type: ignore[valid-type]
        name="Effect", description="The effect's name, such as outline", default="outline"
    )

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        from ....effects import all_effects

        effect = all_effects().get(properties.effect)
        return effect.summary if effect else ""

    def run(self, context: Context) -> None:
        from ....effects.look import Step
        from ....scene.compositing.stack import add_effect
        from ..effects import set_active

        set_active(context.scene, add_effect(context.scene, Step.of(self.effect)))


class ShowEffect(EffectEdit):
    """Show this effect's values below the list"""

    bl_idname = "rushing_place.show_effect"
    bl_label = "Show Effect"
    bl_options = {"INTERNAL"}
    is_of_sidebar = True

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return lacks_look(context.scene)

    def run(self, context: Context) -> None:
        from ....scene.compositing.stack import effect_nodes
        from ..effects import set_active

        for node in effect_nodes(context.scene)[self.index :][:1]:
            set_active(context.scene, node)


class MoveEffect(EffectEdit):
    """Move this effect. Each one works on the picture that the one above it makes"""

    bl_idname = "rushing_place.move_effect"
    bl_label = "Move Effect"

    to: IntProperty(  # type: ignore[valid-type]
        name="New Position", description="The place that it moves to", default=1
    )

    def run(self, context: Context) -> None:
        from ....scene.compositing.stack import move_effect

        move_effect(context.scene, self.index, self.to)


class RemoveEffect(EffectEdit):
    """Take this effect out of the look"""

    bl_idname = "rushing_place.remove_effect"
    bl_label = "Remove Effect"

    def run(self, context: Context) -> None:
        from ....scene.compositing.stack import remove_effect

        remove_effect(context.scene, self.index)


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
