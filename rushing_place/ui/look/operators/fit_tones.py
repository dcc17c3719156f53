import json

import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Context, Event

from ...common.operator import BaseOperator, polled
from ..hooks import errands
from . import LookEdit, lacks_camera


class FitTones(LookEdit):
    """Render a few small frames, and suit the look's tones, shade and subject to the shot"""

    bl_idname = "rushing_place.fit_tones"
    bl_label = "Fit Tones"

    def invoke(self, context: Context, event: Event) -> set[str]:
        """After a click you go on working. A script waits for the end."""
        from ..choosing import start_fit

        if reason := lacks_camera(context.scene):
            self.report({"ERROR"}, reason)
        else:
            start_fit(context.scene)
        # Nothing has changed yet, so there is no undo step to make.
        return {"CANCELLED"}

    def run(self, context: Context) -> None:
        from ....scene.fitting import fit_tones

        errands.stop(errands.FIT, context.scene)
        fit = fit_tones(context.scene)
        self.report({"INFO" if fit.values and not fit.kept else "WARNING"}, str(fit))


class TakeFit(BaseOperator):
    """Give a scene the fit that was worked out in the background, as one step for undo"""

    bl_idname = "rushing_place.take_fit"
    bl_label = "Fit Tones"
    bl_options = {"UNDO", "INTERNAL"}

    scene: IntProperty(description="The scene's session_uid")  # type: ignore[valid-type]
    message: StringProperty(description="The fit, as JSON")  # type: ignore[valid-type]

    def run(self, context: Context) -> None:
        from ....scene.fitting import Proposal, take_fit

        scene, sent = polled(errands.scene_with(self.scene)), json.loads(self.message)
        blocks = [*bpy.data.objects, *bpy.data.collections]
        subject = sent["subject"] and [
            each for each in blocks if [each.id_type, each.name_full] in sent["subject"]
        ]
        with context.temp_override(scene=scene):
            fit = take_fit(scene, Proposal(sent["stops"], sent["values"], subject))
        if fit.kept or not fit.values:
            errands.leave_note(scene, str(fit))


class StopFitting(BaseOperator):
    """Stop fitting, and leave the tones as they are"""

    bl_idname = "rushing_place.stop_fitting"
    bl_label = "Stop Fitting"
    bl_options = {"INTERNAL"}

    def run(self, context: Context) -> None:
        errands.stop(errands.FIT, context.scene)


class FixColour(LookEdit):
    """Put back the colour settings that keep ink exact. Set exposure under Tone instead"""

    bl_idname = "rushing_place.fix_colour"
    bl_label = "Fix Colour Settings"

    def run(self, context: Context) -> None:
        from ....scene.look import fix_disturbances

        fix_disturbances(context.scene)
