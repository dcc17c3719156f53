from bpy.props import StringProperty
from bpy.types import Context, Event

from ...common.operator import BaseOperator, locked
from ...common.preset_operators import ApplyPreset
from ..hooks import errands
from . import ViewportSwitch, WithLooks, lacks_look


class ApplyLook(WithLooks, ApplyPreset):
    """Give the scene this look, in place of any that it has"""

    bl_idname = "rushing_place.apply_look"
    bl_label = "Apply Look"

    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset",
        description="The name of a shipped or saved preset, or the path of a preset's file",
        default="rushing-place",
        options={"SKIP_SAVE"},
    )

    _is_clicked = False

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def invoke(self, context: Context, event: Event) -> set[str]:
        self._is_clicked = True
        return self.execute(context)

    def run(self, context: Context) -> None:
        from ....scene.look import apply_look
        from ..choosing import choose_by_click

        look, preset = self.presets().find(self.preset), self.presets().called(self.preset)
        if self._is_clicked:
            choose_by_click(context, look, is_own=not preset or preset.is_own)
        else:
            errands.stop_fits(context.scene)
            apply_look(context.scene, look)


class RemoveLook(BaseOperator):
    """Take the look away, and give back the scene's nodes, passes and colour settings"""

    bl_idname = "rushing_place.remove_look"
    bl_label = "Remove Look"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....blender import originals

        # A look whose nodes were deleted by hand still has settings to give back.
        has_remains = originals.held_paths(context.scene, originals.LOOK)
        return locked(context.scene) or ("" if has_remains else lacks_look(context.scene))

    def run(self, context: Context) -> None:
        from ....scene.look import remove_look
        from .. import viewport

        errands.stop_fits(context.scene)
        remove_look(context.scene)
        for shading in viewport.viewports(context):
            viewport.restore_shading(shading)


class TogglePreview(ViewportSwitch):
    """Switch this viewport to the scene's own lights and compositor. Closest to the render"""

    bl_idname = "rushing_place.toggle_preview"
    bl_label = "Render Preview"

    def run(self, context: Context) -> None:
        from .. import viewport

        shadings = viewport.viewports(context)
        is_on = all(viewport.is_previewing(shading, context.scene) for shading in shadings)
        for shading in shadings:
            if is_on:
                viewport.stop_preview(shading, context.scene)
            else:
                viewport.start_preview(shading)
