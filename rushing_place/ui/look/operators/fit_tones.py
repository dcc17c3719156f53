from bpy.types import Context

from . import LookEdit


class FitTones(LookEdit):
    """Render a few small frames, and suit the look's tones, shade and subject to the shot"""

    bl_idname = "rushing_place.fit_tones"
    bl_label = "Fit Tones"

    def run(self, context: Context) -> None:
        from ....scene.fitting import fit_tones

        fit = fit_tones(context.scene)
        self.report({"INFO" if fit.values and not fit.kept else "WARNING"}, str(fit))


class FixColour(LookEdit):
    """Put back the colour settings that keep ink exact. Set exposure under Tone instead"""

    bl_idname = "rushing_place.fix_colour"
    bl_label = "Fix Colour Settings"

    def run(self, context: Context) -> None:
        from ....scene.look import fix_disturbances

        fix_disturbances(context.scene)
