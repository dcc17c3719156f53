"""The operator that renders icons."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from bpy.types import Context, Event

from ...errors import UserError
from ..common.operator import BaseOperator

if TYPE_CHECKING:
    from ...scene.thumbnails.batch import Batch


class RenderThumbnails(BaseOperator):
    """Render an icon of each model into the output folder, while you go on working"""

    bl_idname = "rushing_place.render_thumbnails"
    bl_label = "Render Icons"
    bl_options = set()

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from .readiness import why_not_ready

        windows = context.window_manager.windows
        if any("RUSHING_PLACE_OT_render_thumbnails" in each.modal_operators for each in windows):
            return "Icons are being rendered. Esc cancels"
        return why_not_ready(context)

    def run(self, context: Context) -> None:
        from ...scene.thumbnails.worker import render_batch

        with ExitStack() as self._cleanup:
            render_batch(*self._plan(context))
        self._report_outcome()

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ...scene.thumbnails.worker import PAUSE, working_on

        manager = context.window_manager
        with ExitStack() as self._cleanup:
            try:
                self._steps = working_on(*self._plan(context))
            except UserError as error:
                self.report({"ERROR"}, str(error))
                return {"CANCELLED"}
            self._cleanup.callback(self._steps.close)
            timer = manager.event_timer_add(PAUSE, window=context.window)
            self._cleanup.callback(manager.event_timer_remove, timer)
            self._cleanup = self._cleanup.pop_all()
        manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        batch = self._batch
        if event.type == "ESC" and event.value == "PRESS":
            self.cancel(context)
            self.report({"WARNING"}, f"Cancelled. {batch.summary()}")
            return {"CANCELLED"}
        if event.type == "TIMER":
            try:
                next(self._steps)
            except StopIteration:
                self.cancel(context)
                self._report_outcome()
                return {"FINISHED"}
            except (UserError, OSError) as error:
                self.cancel(context)
                self.report({"ERROR"}, str(error))
                return {"CANCELLED"}
            done = batch.total - len(batch.waiting)
            context.workspace.status_text_set(f"Icons: {done} of {batch.total}. Esc cancels")
        return {"PASS_THROUGH"}

    def cancel(self, context: Context) -> None:
        self._cleanup.close()
        if context.workspace:
            context.workspace.status_text_set(None)
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()

    def _plan(self, context: Context) -> tuple["Batch", Path]:
        import tempfile

        from .batch import planned_batch

        made = tempfile.TemporaryDirectory(prefix="rushing-place-", ignore_cleanup_errors=True)
        scratch = Path(self._cleanup.enter_context(made))
        self._batch = planned_batch(context, scratch)
        return self._batch, scratch

    def _report_outcome(self) -> None:
        batch = self._batch
        for line in batch.notes:
            self.report({"WARNING"}, line)
        if batch.failures:
            for line in (*batch.failures, batch.summary()):
                self.report({"ERROR"}, line)
        elif batch.notes:
            self.report({"WARNING"}, f"{batch.summary()}. Click here for notes")
        else:
            self.report({"INFO"}, batch.summary())
