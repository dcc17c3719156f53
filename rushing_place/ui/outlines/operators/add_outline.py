from collections.abc import Mapping

from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty
from bpy.types import Context

from ...common.operator import BaseOperator


class SelectionAction(BaseOperator):
    """It works on the selected objects and their children."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return "" if context.selected_objects else "Select some objects first"

    def name_skipped(self, names: list[str]) -> None:
        if names:
            self.report({"WARNING"}, f"Skipped, because they are linked: {', '.join(names)}")

    def outline(self, context: Context, values: Mapping[str, object]) -> None:
        from ....blender.objects import with_children
        from ....scene.elements.look_through import open_added
        from ....scene.outlines.hull import add_outline
        from ....scene.outlines.instancers import must_yield

        self.name_skipped(add_outline(context.scene, context.selected_objects, **values))
        open_added(context.scene, outlined := with_children(context.selected_objects))
        chosen = filter(must_yield, outlined)
        if names := ", ".join(each.name for each in chosen if each.show_instancer_for_render):
            self.report({"WARNING"}, f"No line, since it would hide their instances: {names}")


class AddOutline(SelectionAction):
    """Draw a line around the selected objects and their children, or update the one they have"""

    bl_idname = "rushing_place.add_outline"
    bl_label = "Add Outline"

    width: FloatProperty(  # type: ignore[valid-type]
        name="Width", description="The line's width, in the unit", default=3, options={"SKIP_SAVE"}
    )
    unit: EnumProperty(  # type: ignore[valid-type]
        name="Unit",
        description="What the width is measured in",
        items=[
            ("PIXELS", "Pixels", "Pixels of the render, at any distance"),
            ("WORLD", "World", "Metres, so that far lines are thinner"),
        ],
        options={"SKIP_SAVE"},
    )
    colour: FloatVectorProperty(  # type: ignore[valid-type]
        name="Colour",
        description="The line's colour",
        subtype="COLOR",
        min=0,
        max=1,
        options={"SKIP_SAVE"},
    )
    adaptive: BoolProperty(  # type: ignore[valid-type]
        name="Adaptive", description="White over dark, and black over light", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        from ....blender.colours import colour_code

        # An outline that is already there keeps the values that were not given.
        is_given, values = self.properties.is_property_set, {}
        if is_given("width") or is_given("unit"):
            values["unit"] = self.unit
        if is_given("width"):
            values["width" if self.unit == "PIXELS" else "thickness"] = self.width
        if is_given("colour"):
            values["colour"] = colour_code(self.colour)
        if is_given("colour") or is_given("adaptive"):
            values["adaptive"] = self.adaptive
        self.outline(context, values)


class RemoveOutline(SelectionAction):
    """Take the line off the selected objects and their children"""

    bl_idname = "rushing_place.remove_outline"
    bl_label = "Remove Outline"

    def run(self, context: Context) -> None:
        from ....scene.outlines.hull import remove_outline

        remove_outline(context.scene, context.selected_objects)


class CopyOutline(SelectionAction):
    """Give the selected objects and their children an outline with these values"""

    bl_idname = "rushing_place.copy_outline"
    bl_label = "Copy to Selected"

    def run(self, context: Context) -> None:
        from ....blender.inputs import read_inputs
        from ....errors import UserError
        from ....scene.outlines.hull import shown_outline

        if (modifier := shown_outline(context.object)) is None:
            raise UserError("The active object has no outline.")
        values = read_inputs(modifier)
        self.outline(context, values)
