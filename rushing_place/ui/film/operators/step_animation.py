from bpy.props import IntProperty
from bpy.types import Context, Object, OperatorProperties

from ....errors import UserError
from ...common.operator import BaseOperator, locked


class StepAnimation(BaseOperator):
    """Hold each pose of the selected characters for some frames. The camera stays on ones"""

    bl_idname = "rushing_place.step_animation"
    bl_label = "Step Animation"
    bl_options = {"REGISTER", "UNDO"}

    step: IntProperty(  # type: ignore[valid-type]
        name="Step",
        description="Frames for each pose. 1 takes the steps off again",
        default=2,
        min=1,
        max=24,
        soft_max=4,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene) or "Select a character" * (not context.selected_objects)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        if properties.step == 1:
            return "Take the steps off the selected characters, so that they move on every frame"
        return f"Hold each pose of the selected characters for {properties.step} frames"

    def run(self, context: Context) -> None:
        from ....scene.film.stepping import step_animation

        scene = context.scene
        parts, on_ones, kept = step_animation(scene, context.selected_objects, self.step)
        left = _why_left(on_ones) if self.step > 1 else ""
        if kept and not left:
            left = f"{kept[0].name!r} moves the selection and keeps its own steps. Select it too."
        if left and not parts:
            raise UserError(left)
        if not parts:
            raise UserError("Nothing that is selected has keyframes. A camera stays on ones.")
        scene.frame_set(scene.frame_current, subframe=scene.frame_subframe)
        carriers = [each for each in parts if scene.camera in each.children_recursive]
        if left:
            self.report({"WARNING"}, left)
        if carriers and self.step > 1:
            self.report(
                {"WARNING"}, f"{carriers[0].name!r} carries the camera, which steps with it"
            )
        elif not left:
            timing = {1: "ones", 2: "twos", 3: "threes"}.get(self.step, f"steps of {self.step}")
            others = f" and {len(parts) - 1} more" * (len(parts) > 1)
            self.report({"INFO"}, f"Put {parts[0].name!r}{others} on {timing}")


def _why_left(on_ones: list[Object]) -> str:
    if not on_ones:
        return ""
    first, *rest = on_ones
    others = f", like {len(rest)} more" if rest else ""
    start = f"{first.name!r} moves the selection and stays on ones{others}"
    if first.library:
        return f"{start}, since it is linked. Make a library override of it first."
    if first.type == "CAMERA":
        return f"{start}, since it is a camera."
    return f"{start}, since more than the selection would step. Select it too, to step it."
