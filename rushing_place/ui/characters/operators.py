"""The operators that set a character up, revert it, and begin painting on it."""

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Object

from ..common.operator import BaseOperator, locked, polled, select_only


class CharacterAction(BaseOperator):
    """It works on the characters that the selected objects belong to."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.mode not in ("OBJECT", "POSE"):
            return "Go to Object Mode first"
        return locked(context.scene) or ("" if context.selected_objects else "Select a character")


class SetUpCharacter(CharacterAction):
    """Give the selected character cel materials, a clean face and an outline"""

    bl_idname = "rushing_place.set_up_character"
    bl_label = "Set Up Character"
    bl_options = {"REGISTER", "UNDO"}

    head: StringProperty(  # type: ignore[valid-type]
        name="Head Bone", description="If empty, it is found by its name", options={"SKIP_SAVE"}
    )
    true_colours: BoolProperty(  # type: ignore[valid-type]
        name="True Colours",
        description="Change the view transform from AgX or Filmic, which grey cel, to Standard",
        default=True,
    )

    def run(self, context: Context) -> None:
        from ...scene.characters.setting_up import set_up_character

        scene, before = context.scene, context.scene.view_settings.view_transform
        options = {"head": self.head, "true_colours": self.true_colours}
        said = list(map(str, set_up_character(scene, context.selected_objects, **options)))
        if (view := scene.view_settings.view_transform) != before:
            said.append(f"The view transform is now {view}")
        self.report({"INFO"}, ". ".join(said))


class RevertCharacter(CharacterAction):
    """Take off all that Set Up Character added"""

    bl_idname = "rushing_place.revert_character"
    bl_label = "Revert Character"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ...scene.characters.setting_up import set_up_among

        return super().poll_message(context) or (
            "" if set_up_among(context.selected_objects) else "The selection was not set up"
        )

    def run(self, context: Context) -> None:
        from ...scene.characters.setting_up import revert_character

        revert_character(context.scene, context.selected_objects)


class SelectHeadBall(CharacterAction):
    """Select the ball that shades the face. Move or scale it to move the edge of the shade"""

    bl_idname = "rushing_place.select_head_ball"
    bl_label = "Select Head Ball"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        if context.mode != "OBJECT":
            return "Go to Object Mode first"
        return "" if cls._ball(context) else "The selection has no head ball"

    @staticmethod
    def _ball(context: Context) -> Object | None:
        from ...scene.characters.setting_up import set_up_among
        from ...scene.faces.shaping import ball_of

        return next(filter(None, map(ball_of, set_up_among(context.selected_objects))), None)

    def run(self, context: Context) -> None:
        select_only(context, polled(self._ball(context)))


class Painting(BaseOperator):
    """It gives the active mesh something to paint on, and takes up the brush."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ...scene.surfaces.records import has_own_data

        obj = context.object
        if obj is None or obj.type != "MESH":
            return "Select one of the character's meshes"
        if context.mode.startswith("EDIT"):
            return "Leave Edit Mode first"
        return "" if has_own_data(obj) else "The mesh is linked. Paint it in its own file"


class PaintShade(Painting):
    """Paint where cel's shade falls: red brings shade, green brings light, and black neither"""

    bl_idname = "rushing_place.paint_shade"
    bl_label = "Paint Shade"

    def run(self, context: Context) -> None:
        from ...scene.characters.painting import add_shade_bias

        add_shade_bias(context.object)
        bpy.ops.object.mode_set(mode="VERTEX_PAINT")


class PaintLineWidth(Painting):
    """Paint the outline's width, from nothing at a weight of 0 to its whole width at 1"""

    bl_idname = "rushing_place.paint_line_width"
    bl_label = "Paint Line Width"

    def run(self, context: Context) -> None:
        from ...scene.characters.painting import add_line_weights

        add_line_weights(context.object)
        bpy.ops.object.mode_set(mode="WEIGHT_PAINT")
