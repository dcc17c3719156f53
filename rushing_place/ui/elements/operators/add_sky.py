from typing import Any

import bpy
from bpy.props import StringProperty
from bpy.types import Context, OperatorProperties

from ...lighting.operators.base import LightingAction


def element_preset() -> Any:
    return StringProperty(
        name="Preset", description="A preset's name, or its .toml file", options={"SKIP_SAVE"}
    )


class ElementTip:
    """For a button that names a shipped preset, whose tooltip is then the preset's own."""

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        from ....scene.elements.presets import description_of

        return description_of(properties.preset)


class AddSky(ElementTip, LightingAction):
    """Make the world a painted sky, with clouds, sun, moon and stars"""

    bl_idname = "rushing_place.add_sky"
    bl_label = "Add Sky"
    add_icon = "WORLD"
    is_element = True

    preset: element_preset()  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        from ....scene.elements.sky import add_sky

        add_sky(context.scene, bpy.path.abspath(self.preset))


class RemoveSky(LightingAction):
    """Bring back the world that the scene had before"""

    bl_idname = "rushing_place.remove_sky"
    bl_label = "Remove Sky"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.elements.sky import painted_sky

        return super().poll_message(context) or (
            "" if painted_sky(context.scene) else "Add a sky first"
        )

    def run(self, context: Context) -> None:
        from ....scene.elements.sky import remove_sky

        remove_sky(context.scene)
