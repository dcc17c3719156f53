import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context

from ...common.operator import BaseOperator, polled
from . import CanvasAction, canvas_locked, current_canvas, named

MODES = [
    ("MATERIAL", "Material", "Paint changes the objects' material to another"),
    ("REVEAL", "Reveal", "The objects are hidden, except where there is paint"),
    ("HIDE", "Hide", "The objects are hidden where there is paint"),
]


class MakePaintable(CanvasAction):
    """Let paint change the selected objects. Their meshes and materials stay as they are"""

    bl_idname = "rushing_place.make_paintable"
    bl_label = "Make Paintable"

    mode: EnumProperty(  # type: ignore[valid-type]
        name="Mode", description="What paint does", items=MODES, options={"SKIP_SAVE"}
    )
    material: StringProperty(  # type: ignore[valid-type]
        name="Painted", description="The material that paint shows", options={"SKIP_SAVE"}
    )
    only: StringProperty(  # type: ignore[valid-type]
        name="Only", description="Change just the parts with this material", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        from ....scene.canvas.paintable import make_paintable

        chosen, materials = context.scene.rp_canvas, bpy.data.materials
        make_paintable(
            context.scene,
            polled(current_canvas(context)),
            context.selected_objects,
            self.mode if self.properties.is_property_set("mode") else chosen.mode,
            named(materials, "material", self.material, chosen.material),
            named(materials, "material", self.only, chosen.only),
        )


class RevertPaintable(BaseOperator):
    """Give the selected objects their own materials back. The paint stays in the canvas"""

    bl_idname = "rushing_place.revert_paintable"
    bl_label = "Revert"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ....scene.canvas.paintable import is_paintable

        has_some = any(map(is_paintable, context.selected_objects))
        return canvas_locked(context) or ("" if has_some else "Select some paintable objects first")

    def run(self, context: Context) -> None:
        from ....scene.canvas.paintable import revert_paintable

        revert_paintable(context.selected_objects)
