import bpy
from bpy.props import BoolProperty, CollectionProperty
from bpy.types import Context, Event

from ....errors import unknown
from . import DayEdit


class SceneChoice(bpy.types.PropertyGroup):
    bl_idname = "RUSHING_PLACE_scene_choice"

    use: BoolProperty(  # type: ignore[valid-type]
        name="Use", description="Give this scene the day", default=True
    )


class ApplyDayToScenes(DayEdit):
    """Give other scenes of this file the same day. Each keeps its own hour"""

    bl_idname = "rushing_place.apply_day_to_scenes"
    bl_label = "Apply Day to Scenes"

    scenes: CollectionProperty(  # type: ignore[valid-type]
        type=SceneChoice,
        name="Scenes",
        description="The scenes, by name. With none listed, all of them",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.lighting.day import other_scenes

        is_alone = not other_scenes(context.scene)
        return super().poll_message(context) or ("The file has no other scene" if is_alone else "")

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ....scene.lighting.day import other_scenes

        for scene in other_scenes(context.scene):
            self.scenes.add().name = scene.name
        return context.window_manager.invoke_props_dialog(self, confirm_text="Apply")

    def draw(self, context: Context) -> None:
        layout = self.layout
        column = layout.column_flow(columns=1 + len(self.scenes) // 25, align=True)
        for choice in self.scenes:
            column.prop(choice, "use", text=choice.name, translate=False)

    def run(self, context: Context) -> None:
        from ....scene.lighting.day import apply_day_to_scenes, other_scenes

        others = {scene.name: scene for scene in other_scenes(context.scene)}
        names = [each.name for each in self.scenes if each.use] if self.scenes else list(others)
        for name in names:
            if name not in others:
                raise unknown("scene", name, others)
        apply_day_to_scenes(context.scene, [others[name] for name in names])
        self.report({"INFO"}, f"Scenes given the day: {len(names)}")
