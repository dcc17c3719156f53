from bpy.props import BoolProperty, FloatProperty, IntProperty
from bpy.types import Context, Event

from ....blender.names import RP_LIGHT_PROBES, RP_LIGHT_TILE
from . import LightingAction


class BakeLight(LightingAction):
    """Bake light and occlusion for the selected static objects that have a cel material"""

    bl_idname = "rushing_place.bake_light"
    bl_label = "Bake Light"

    texel_size: FloatProperty(  # type: ignore[valid-type]
        name="Texel Size",
        description="About how much surface one pixel of a map covers",
        default=0.05,
        min=0.001,
        subtype="DISTANCE",
    )
    samples: IntProperty(  # type: ignore[valid-type]
        name="Samples", description="More give cleaner bands", default=32, min=1, max=16384
    )
    occlusion_distance: FloatProperty(  # type: ignore[valid-type]
        name="Occlusion Distance",
        description="How near a surface must be to shut out the ambient light",
        default=2,
        min=0.001,
        subtype="DISTANCE",
    )
    probes: BoolProperty(  # type: ignore[valid-type]
        name="Light Probes",
        description="If the scene renders with EEVEE, also bake probes for objects that move",
        default=True,
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.mode != "OBJECT":
            return "Switch to Object Mode"
        return super().poll_message(context) or (
            "" if context.selected_objects else "Select objects"
        )

    def invoke(self, context: Context, event: Event) -> set[str]:
        for name in ("texel_size", "occlusion_distance"):
            if not self.properties.is_property_set(name):  # The last bake's is in these units.
                self.settle_length(context, name)
            setattr(self, name, getattr(self, name))  # It is then set, and not scaled again.
        return context.window_manager.invoke_props_dialog(self, confirm_text="Bake")

    def run(self, context: Context) -> None:
        from ....scene.baking.bake import bake_light
        from ....scene.baking.frozen_lamps import frozen_lamps

        baked, skipped = bake_light(
            context.scene,
            context.selected_objects,
            texel_size=self.settle_length(context, "texel_size"),
            samples=self.samples,
            occlusion_distance=self.settle_length(context, "occlusion_distance"),
            probes=self.probes and context.scene.render.engine == "BLENDER_EEVEE",
        )
        left_out = f". Left out: {'; '.join(skipped)}" if skipped else ""
        lamps = ", ".join(frozen_lamps(context.scene))
        frozen = f". On them, these animated lamps stay as on this frame: {lamps}" if lamps else ""
        text = f"Objects baked: {len(baked)}{left_out}{frozen}"
        self.report({"WARNING" if skipped or lamps else "INFO"}, text)


class ClearBakedLight(LightingAction):
    """Light the selected objects live again, or all of them if none is selected"""

    bl_idname = "rushing_place.clear_baked_light"
    bl_label = "Clear Baked Light"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.mode != "OBJECT":
            return "Switch to Object Mode"
        has_any = any(RP_LIGHT_TILE in o or RP_LIGHT_PROBES in o for o in context.scene.objects)
        return super().poll_message(context) or ("" if has_any else "Nothing is baked")

    def run(self, context: Context) -> None:
        from ....scene.baking.bake import clear_baked_light

        clear_baked_light(context.scene, context.selected_objects or context.scene.objects)
