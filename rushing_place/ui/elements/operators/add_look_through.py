import bpy
from bpy.types import Context

from ...common.adding import Adding
from .add_sky import ElementTip, element_preset


class AddLookThrough(ElementTip, Adding):
    """Keep the selected character in sight: what hides it opens, or shows its silhouette"""

    bl_idname = "rushing_place.add_look_through"
    bl_label = "Add Look-through"
    add_icon = "XRAY"
    is_element = True

    preset: element_preset()  # type: ignore[valid-type]

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or (
            "" if context.selected_objects else "Select the character first"
        )

    def run(self, context: Context) -> None:
        from ....scene.elements.look_through import add_look_through

        preset = bpy.path.abspath(self.preset)
        if shut := add_look_through(context.scene, context.selected_objects, preset):
            advice = "Make them local, or use the silhouette."
            self.report({"WARNING"}, f"Linked materials such as {shut[0].name} stay shut. {advice}")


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
