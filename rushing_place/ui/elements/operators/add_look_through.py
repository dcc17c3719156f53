from bpy.types import Context, Scene

from ...common.operator import Adding
from . import AddFromPreset, ElementMenu, Section


class AddLookThrough(AddFromPreset, Adding):
    """Keep the selected character in sight: what hides it opens, or shows its silhouette"""

    bl_idname = "rushing_place.add_look_through"
    bl_label = "Add Look-through"
    preview = "opening"
    add_icon = "XRAY"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or (
            "" if context.selected_objects else "Select the character first"
        )

    def run(self, context: Context) -> None:
        from ....scene.elements.look_through import add_look_through

        preset = self.preset_path()
        if shut := add_look_through(context.scene, context.selected_objects, preset):
            advice = "Make them local, or use the silhouette."
            self.report({"WARNING"}, f"Linked materials such as {shut[0].name} stay shut. {advice}")

    @staticmethod
    def scene_section(scene: Scene) -> Section | None:
        from ....scene.elements.look_through import has_look_through, look_through_values

        if not has_look_through(scene):
            return None
        return Section(
            "look_through", "Look-through", look_through_values(scene), "remove_look_through"
        )


class RemoveLookThrough(Adding):
    """Shut the walls again, and give their materials back as they were"""

    bl_idname = "rushing_place.remove_look_through"
    bl_label = "Remove Look-through"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.elements.look_through import has_look_through

        is_there = has_look_through(context.scene)
        return super().poll_message(context) or (
            "" if is_there else "The scene has no look-through"
        )

    def run(self, context: Context) -> None:
        from ....scene.elements.look_through import remove_look_through

        remove_look_through(context.scene)


class LookThroughMenu(ElementMenu):
    """Choose how the selected character stays in sight"""

    bl_idname = "RUSHING_PLACE_MT_add_look_through"
    operator, groups = AddLookThrough, ("look_through", "silhouette")
