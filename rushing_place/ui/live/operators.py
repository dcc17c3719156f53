"""The operators that switch previews and write a playblast."""

from typing import Literal

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Area, Context, Event

from ...errors import UserError
from .. import live
from ..common.handlers import is_rendering
from ..common.operator import BaseOperator, polled
from ..look.last_video import note_video
from ..look.operators import ViewportSwitch, lacks_look


class ToggleLivePreview(ViewportSwitch):
    """Draw the look over this viewport's own Solid or Material shading. Quick, for animating"""

    bl_idname = "rushing_place.toggle_live_preview"
    bl_label = "Live Preview"

    def run(self, context: Context) -> None:
        from ..look import viewport

        shadings = viewport.viewports(context)
        turn_on = not all(live.is_on(shading) for shading in shadings)
        for shading in shadings:
            if turn_on:
                viewport.stop_zones(shading)
                viewport.stop_preview(shading, context.scene)
                if shading.type not in ("SOLID", "MATERIAL"):
                    shading.type = "SOLID"
            live.switch(shading, turn_on)


class ToggleZoneView(ViewportSwitch):
    """Show the five zones of tone in false colour while you light the scene. Never rendered"""

    bl_idname = "rushing_place.toggle_zone_view"
    bl_label = "Zone View"

    def run(self, context: Context) -> None:
        from ..look import viewport

        shadings = viewport.viewports(context)
        turn_on = not all(live.shows_zones(shading) for shading in shadings)
        for shading in shadings:
            viewport.stop_zones(shading)
            if turn_on:
                viewport.start_zones(shading, context.scene)


def _viewport(context: Context) -> Area | None:
    """The viewport in use, or else the first on screen, or else any in the file."""
    screens = filter(None, (context.screen, *bpy.data.screens))
    areas = [context.area, *(area for screen in screens for area in screen.areas)]
    return next((area for area in areas if area and area.type == "VIEW_3D"), None)


class Playblast(BaseOperator):
    """Write this view with the look as a new video in the output folder, without rendering"""

    bl_idname = "rushing_place.playblast"
    bl_label = "Playblast"
    bl_options = set()

    filepath: StringProperty(  # type: ignore[valid-type]
        name="File",
        description="An .mp4 file. If empty, the next free name in the scene's output folder",
        options={"SKIP_SAVE"},
    )
    replace: BoolProperty(  # type: ignore[valid-type]
        name="Replace", description="Overwrite the file if it exists", options={"SKIP_SAVE"}
    )
    use_camera: BoolProperty(  # type: ignore[valid-type]
        name="Through the Camera",
        description="Look through the camera, not from where the viewport is",
        default=True,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if is_rendering():
            return "Wait for the render to finish"
        return lacks_look(context.scene) if _viewport(context) else "The file has no 3D viewport"

    def run(self, context: Context) -> None:
        self._begin(context)
        for _ in self._frames:
            pass
        self.report({"INFO"}, f"Wrote {self._target}")

    def invoke(self, context: Context, event: Event) -> set[str]:
        if not self.properties.is_property_set("use_camera"):
            view = polled(_viewport(context)).spaces.active.region_3d
            self.use_camera = view.view_perspective == "CAMERA"
        try:
            self._begin(context)
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        self._timer = context.window_manager.event_timer_add(0.001, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        """Takes every event, so that nothing changes the scene between frames."""
        if event.type == "ESC":
            return self._end(context, "WARNING", "Playblast cancelled")
        if event.type == "TIMER":
            try:
                frame = next(self._frames)
            except StopIteration:
                note_video(context.scene, self._target)
                return self._end(context, "INFO", f"Wrote {self._target}")
            except UserError as error:
                return self._end(context, "ERROR", str(error))
            context.workspace.status_text_set(f"Playblast: frame {frame}. Esc cancels")
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        self._frames.close()
        context.window_manager.event_timer_remove(self._timer)
        if context.workspace:
            context.workspace.status_text_set(None)

    def _begin(self, context: Context) -> None:
        from .playblast import choose_target, playblast

        self._target = choose_target(context.scene, self.filepath, self.replace)
        self._frames = playblast(
            bpy.context, polled(_viewport(context)), self._target, self.use_camera
        )

    def _end(
        self, context: Context, level: Literal["INFO", "WARNING", "ERROR"], message: str
    ) -> set[str]:
        self.cancel(context)
        self.report({level}, message)
        return {"FINISHED" if level == "INFO" else "CANCELLED"}
