import bpy
from bpy.types import Context, Scene

from ....messages import Message
from ...common.operator import BaseOperator
from ..hooks import errands
from . import FitTaker, Fitting, LookEdit


class FitTones(Fitting):
    """Render a few small frames, and suit the look's tones, shade and subject to the shot"""

    bl_idname = "rushing_place.fit_tones"
    bl_label = "Fit Tones"

    def start(self, scene: Scene) -> None:
        from ..choosing import start_fit

        start_fit(scene)

    def run(self, context: Context) -> None:
        from ....scene.fitting import fit_tones

        errands.stop(errands.FIT, context.scene)
        fit = fit_tones(context.scene)
        self.report({"INFO" if fit.values and not fit.kept else "WARNING"}, str(fit))


class TakeFit(FitTaker):
    """Give a scene the tones that were fitted in the background"""

    bl_idname = "rushing_place.take_fit"
    bl_label = "Fit Tones"

    def take(self, scene: Scene, sent: Message) -> None:
        from ....scene.fitting import Proposal, take_fit

        blocks = [*bpy.data.objects, *bpy.data.collections]
        subject = sent["subject"] and [
            each for each in blocks if [each.id_type, each.name_full] in sent["subject"]
        ]
        fit = take_fit(scene, Proposal(sent["stops"], sent["values"], subject))
        if fit.kept or not fit.values:
            errands.leave_note(scene, str(fit))


class StopFitting(BaseOperator):
    """Stop fitting, and leave the look as it is"""

    bl_idname = "rushing_place.stop_fitting"
    bl_label = "Stop Fitting"
    bl_options = {"INTERNAL"}
    is_of_sidebar = True

    def run(self, context: Context) -> None:
        errands.stop_fits(context.scene)


class FixColour(LookEdit):
    """Put back the colour settings that keep ink exact. Set exposure under Tone instead"""

    bl_idname = "rushing_place.fix_colour"
    bl_label = "Fix Colour Settings"

    def run(self, context: Context) -> None:
        from ....scene.look import fix_disturbances

        fix_disturbances(context.scene)
