from contextlib import nullcontext
from typing import TYPE_CHECKING, Literal

import bpy
from bpy.props import BoolProperty
from bpy.types import Context, Event, OperatorProperties

from ....blender.originals import changed
from ....errors import UserError, cause_of
from ...common.handlers import is_rendering
from ...common.operator import BaseOperator, wait_cursor
from ...look.hooks import errands
from ...look.last_video import note_video
from ...look.operators import lacks_camera
from ..hooks import video_endings

if TYPE_CHECKING:
    from ..frames import FilmFrames

_CHANGED = "The scene changed while it rendered, so its frames may not match. Render it again"


class RenderFilm(BaseOperator):
    """Render the frames that the output folder lacks, and make the videos that are ticked"""

    bl_idname = "rushing_place.render_film"
    bl_label = "Render Film"
    bl_options = set()
    _is_waiting = False

    anyway: BoolProperty(  # type: ignore[valid-type]
        name="Anyway",
        description="Render even if files are missing, strips replace the picture, "
        "or the video would have frames of another render",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.look import disturbances, has_look

        scene = context.scene
        if is_rendering():
            return "A render is already running"
        if reason := lacks_camera(scene):
            return reason
        if errands.fit_progress(scene):
            return "Wait for the look to be fitted"
        if has_look(scene) and disturbances(scene):
            return "Ink would be wrong. Fix the colour settings first"
        return ""

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        scene = context.scene
        frames = f"frames {scene.frame_start} to {scene.frame_end}"
        video = ", and make a video of them" * bool(video_endings(scene))
        terms = "Finished ones are kept. The window is locked until it ends, or you press Esc"
        return f"Render {frames} to {scene.render.filepath}{video}. {terms}"

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ..doubts import doubts

        try:
            question = "" if self.anyway else "\n".join(doubts(context.scene))
        except UserError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self.anyway = True
        if question:
            return context.window_manager.invoke_confirm(
                self, event, message=question, confirm_text="Render Anyway", icon="WARNING"
            )
        return self.execute(context)

    def execute(self, context: Context) -> set[str]:
        self._is_waiting = False
        result = super().execute(context)
        return {"RUNNING_MODAL"} if self._is_waiting else result

    def run(self, context: Context) -> None:
        from ..doubts import doubts
        from ..frames import FilmFrames

        if not self.anyway and (problems := doubts(context.scene)):
            raise UserError(f"{' '.join(problems)} Put that right, or pass anyway=True.")
        # From a click it renders in Blender's own window; from a script it waits for the end.
        mode: Literal["INVOKE_DEFAULT", "EXEC_DEFAULT"]
        mode = "INVOKE_DEFAULT" if self.options.is_invoke else "EXEC_DEFAULT"
        locks = self.options.is_invoke and not bpy.app.background
        self._scene, self._frames = context.scene.session_uid, FilmFrames(context.scene)
        self._mention(self._frames)
        try:
            # A running render picks up edits. Blender reads the lock only as it starts.
            with changed(context.scene.render, use_lock_interface=True) if locks else nullcontext():
                self._is_waiting = "RUNNING_MODAL" in bpy.ops.render.render(mode, animation=True)
        except RuntimeError as error:
            raise UserError(cause_of(error)) from None
        finally:
            if not self._is_waiting:
                self._frames.stop()
        if self._is_waiting:
            self._timer = context.window_manager.event_timer_add(0.25, window=context.window)
            context.window_manager.modal_handler_add(self)
        else:
            self._finish(context)

    def modal(self, context: Context, event: Event) -> set[str]:
        if event.type != "TIMER" or is_rendering():
            return {"PASS_THROUGH"}
        self.cancel(context)
        try:
            with wait_cursor(context):
                self._finish(context)
        except UserError as error:
            self.report({"ERROR"}, str(error))
        return {"FINISHED"}

    def cancel(self, context: Context) -> None:
        if self._is_waiting:  # Blender also calls this when the question is answered with Cancel.
            self._frames.stop()
            context.window_manager.event_timer_remove(self._timer)

    def _mention(self, frames: "FilmFrames") -> None:
        if frames.kept:
            self.report({"INFO"}, f"Kept {frames.kept} finished frame{'s' * (frames.kept > 1)}")
        if count := frames.kept_of_others:
            others = f"{count} frame{'s' * (count > 1)} of another render"
            self.report({"WARNING"}, f"Kept {others}, because Overwrite is off")
        for folder in dict.fromkeys(frames.moved_to):
            self.report({"WARNING"}, f"Moved the files of another render to {folder}")

    def _finish(self, context: Context) -> None:
        from ..videos import write_videos

        scene = next((each for each in bpy.data.scenes if each.session_uid == self._scene), None)
        is_changed = scene and self._frames.disown_if_changed(scene)
        self._frames.check()
        # A render that was cancelled makes no video.
        if scene and self._frames.is_complete and (endings := video_endings(scene)):
            with context.temp_override(scene=scene):
                videos = write_videos(scene, endings)
            note_video(scene, videos[0])
            self.report({"INFO"}, f"Wrote {' and '.join(map(str, videos))}")
        if is_changed:  # The status bar shows the last report.
            self.report({"WARNING"}, _CHANGED)
