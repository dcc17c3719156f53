from bpy.types import Context

from ...common.adding import Adding, select_only
from .base import ApplySpecies, TreeEdit


class AddTree(ApplySpecies, Adding):
    """Add a painted tree at the cursor, or grow trees along the selected curves"""

    bl_idname = "rushing_place.add_tree"
    bl_label = "Add Tree"
    add_icon = "OUTLINER_OB_CURVES"

    def run(self, context: Context) -> None:
        from ....scene.trees.planting import add_tree, grow_along, modifier_of

        species = self.presets().find(self.preset)
        # A tree that is still selected from the last click keeps its values.
        curves = [each for each in context.selected_objects if each.type == "CURVE"]
        if bare := [each for each in curves if not modifier_of(each)]:
            grow_along(bare, species)
        else:
            select_only(
                context, add_tree(context.collection, species, context.scene.cursor.location)
            )


class ChangeSpecies(ApplySpecies, TreeEdit):
    """Give the tree the values of a preset, and keep its curve"""

    bl_idname = "rushing_place.change_species"
    bl_label = "Change Species"

    def run(self, context: Context) -> None:
        from ....scene.trees.planting import grow_along

        grow_along([context.object], self.presets().find(self.preset))
