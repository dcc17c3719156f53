from bpy.props import BoolProperty, FloatProperty, IntProperty
from bpy.types import Context, Object

from ...common.operator import polled, select_only
from . import PeopleAction, chosen_object


class AddPaper(PeopleAction):
    """Add sheets that whirl above the 3D cursor, and bake them for the shot's frames"""

    bl_idname = "rushing_place.add_paper"
    bl_label = "Add Flying Paper"
    add_icon = "FILE_BLANK"

    count: IntProperty(  # type: ignore[valid-type]
        name="Sheets", description="How many there are", default=40, min=1, soft_max=200, max=1000
    )
    from_a_pile: BoolProperty(  # type: ignore[valid-type]
        name="From a Pile", description="Lie in a pile at first, and be blown off it"
    )

    def run(self, context: Context) -> None:
        from ....scene.cloth.paper import add_paper

        scene = context.scene
        paper = add_paper(
            scene,
            context.collection,
            self.count,
            location=scene.cursor.location,
            from_a_pile=self.from_a_pile,
        )
        select_only(context, paper)


class AddRibbons(PeopleAction):
    """Wrap the selected character in ribbons, and bake them to its animation"""

    bl_idname = "rushing_place.add_ribbons"
    bl_label = "Add Ribbons"
    add_icon = "MOD_SCREW"

    count: IntProperty(  # type: ignore[valid-type]
        name="Ribbons",
        description="How many there are: on the trunk, then the arms, then the legs",
        default=5,
        min=1,
        max=30,
    )
    width: FloatProperty(  # type: ignore[valid-type]
        name="Width",
        description="As a share of the character's height",
        default=0.035,
        min=0.005,
        max=0.15,
        precision=3,
    )
    reach: FloatProperty(  # type: ignore[valid-type]
        name="Reach",
        description="How far the loose ends float, as a share of the character's height",
        default=0.5,
        min=0.125,
        max=3,
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        chosen = chosen_object(context)
        if not chosen or chosen.type not in {"MESH", "ARMATURE", "EMPTY"}:
            return "Select the character to wrap"
        return super().poll_message(context)

    def run(self, context: Context) -> None:
        from ....scene.cloth.ribbons import add_ribbons

        ribbons = add_ribbons(
            context.scene,
            polled(chosen_object(context)),
            self.count,
            width=self.width,
            reach=self.reach,
            collection=context.collection,
        )
        select_only(context, ribbons)


class BakeCloth(PeopleAction):
    """Simulate the selected paper and ribbons again, or with none selected, all of them"""

    bl_idname = "rushing_place.bake_cloth"
    bl_label = "Bake Cloth"
    bl_options = {"UNDO"}

    @classmethod
    def poll_message(cls, context: Context) -> str:
        hint = "" if _cloths(context) else "The scene has no flying paper or ribbons"
        return super().poll_message(context) or hint

    def run(self, context: Context) -> None:
        from ....scene.cloth.baking import bake

        for cloth in _cloths(context):
            bake(context.scene, cloth)


def _cloths(context: Context) -> list[Object]:
    from ....scene.cloth.baking import cloths_in

    cloths = [each for each in cloths_in(context.scene) if each.is_editable]
    return [each for each in cloths if each.select_get()] or cloths
