from bpy.props import StringProperty
from bpy.types import Context, OperatorProperties

from .base import LookEdit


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

        add_effect(context.scene, Step.of(self.effect))
