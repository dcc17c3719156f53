from bpy.types import Context, Scene

from ...lighting.operators import LightingAction
from . import AddFromPreset, ElementMenu, Section


class AddSky(AddFromPreset, LightingAction):
    """Make the world a painted sky, with clouds, sun, moon and stars"""

    bl_idname = "rushing_place.add_sky"
    bl_label = "Add Sky"
    preview = "fair"
    add_icon = "WORLD"

    def run(self, context: Context) -> None:
        from ....scene.elements.sky import add_sky

        add_sky(context.scene, self.preset_path())

    @staticmethod
    def scene_section(scene: Scene) -> Section | None:
        from ....scene.elements.sky import painted_sky

        return Section("sky", "Sky", node, "remove_sky") if (node := painted_sky(scene)) else None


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


class SkyMenu(ElementMenu):
    """Add a sky from a preset, or give the sky that preset's values"""

    bl_idname = "RUSHING_PLACE_MT_add_sky"
    operator, groups = AddSky, ("sky",)
