"""The operators that add, scatter, change and save trees."""

from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Object

from ...blender.objects import instanced
from ...blender.units import metre
from ..common.file_choosers import ImageChooser
from ..common.operator import Adding, BaseOperator, locked, select_only
from ..common.preset_operators import ApplyPreset, PresetOperator, SaveByName

if TYPE_CHECKING:
    from ..common.presets import Presets


class WithTrees(PresetOperator):
    @staticmethod
    def presets() -> "Presets":
        from .presets import TREES

        return TREES


class ApplySpecies(WithTrees, ApplyPreset):
    preset: StringProperty(  # type: ignore[valid-type]
        name="Preset", description="A tree's name, or the path of its .toml file", default="oak"
    )


class TreeEdit(BaseOperator):
    """It works on the active tree."""

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ...scene.trees.planting import modifier_of

        tree = context.object
        if not modifier_of(tree) or tree.type != "CURVE":
            return "Select a tree first"
        if tree.library or tree.override_library:
            return "The tree is linked. Change it in its own file"
        return locked(context.scene)


class AddTree(ApplySpecies, Adding):
    """Add a painted tree at the cursor, or grow trees along the selected curves"""

    bl_idname = "rushing_place.add_tree"
    bl_label = "Add Tree"
    add_icon = "OUTLINER_OB_CURVES"

    def run(self, context: Context) -> None:
        from ...scene.trees.planting import add_tree, grow_along, modifier_of

        species = self.presets().find(self.preset)
        # A tree that is still selected from the last click keeps its values.
        curves = [each for each in context.selected_objects if each.type == "CURVE"]
        if bare := [each for each in curves if not modifier_of(each)]:
            grow_along(bare, species)
        else:
            tree = add_tree(context.collection, species, context.scene.cursor.location)
            tree.scale = (metre(context.scene),) * 3
            select_only(context, tree)


class ChangeSpecies(ApplySpecies, TreeEdit):
    """Give the tree the values of a preset, and keep its curve"""

    bl_idname = "rushing_place.change_species"
    bl_label = "Change Species"

    def run(self, context: Context) -> None:
        from ...scene.trees.planting import grow_along

        grow_along([context.object], self.presets().find(self.preset))


class ScatterTrees(ApplySpecies, Adding):
    """Scatter variants of the selected trees, or else of a preset, over the selected ground"""

    bl_idname = "rushing_place.scatter_trees"
    bl_label = "Scatter Trees"

    count: IntProperty(  # type: ignore[valid-type]
        name="Count", description="Trees, if there is room for them", default=30, min=0
    )
    variants: IntProperty(  # type: ignore[valid-type]
        name="Variants", description="Shapes grown from each tree", default=3, min=1, max=16
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or (
            "" if _grounds(context) else "Select a ground mesh"
        )

    def run(self, context: Context) -> None:
        from ...scene.trees.groves import scatter_species, scatter_trees, share_out
        from ...scene.trees.planting import modifier_of

        grounds, into = _grounds(context), context.collection
        amounts = self.count, self.variants, metre(context.scene)
        if trees := [each for each in context.selected_objects if modifier_of(each)]:
            grove = scatter_trees(into, grounds[0], trees, *amounts)
        else:
            grove = scatter_species(into, grounds[0], self.presets().find(self.preset), *amounts)
        select_only(context, share_out(grove, grounds))


def _grounds(context: Context) -> list[Object]:
    """The active one comes first."""
    chosen = [each for each in context.selected_objects if each.type == "MESH" or instanced(each)]
    return sorted(chosen, key=lambda each: each != context.object)


class LoadTreeMask(ImageChooser, TreeEdit):
    """Cut the cards to an upright brush stroke of your own, packed into the file"""

    bl_idname = "rushing_place.load_tree_mask"
    bl_label = "Load Brush Mask"

    part: EnumProperty(  # type: ignore[valid-type]
        name="Part",
        description="Which cards take the mask",
        items=[("leaf", "Leaf", "The crown's dabs"), ("bark", "Bark", "The wood's strokes")],
    )
    slot: EnumProperty(  # type: ignore[valid-type]
        name="Mask",
        description="Which of the two masks, which alternate with height",
        items=[("A", "A", "The first mask"), ("B", "B", "The second mask")],
    )

    def run(self, context: Context) -> None:
        from ...scene.trees.masks import load_mask

        path = Path(bpy.path.abspath(self.filepath)) if self.filepath else None
        load_mask(context.object, self.part, self.slot, path)


class MakeTreeMesh(TreeEdit):
    """Make one plain mesh of the tree on this frame, for export. The tree is kept, hidden"""

    bl_idname = "rushing_place.make_tree_mesh"
    bl_label = "Make Plain Mesh"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or Adding.poll_message(context)

    def run(self, context: Context) -> None:
        from ...scene.trees.plain_mesh import make_plain_mesh

        select_only(context, make_plain_mesh(context, context.object))


class SaveTreePreset(WithTrees, SaveByName, TreeEdit):
    """Keep the tree's values and curve as a preset for all your files"""

    bl_idname = "rushing_place.save_tree_preset"
    bl_label = "Save Tree as Preset"

    name: StringProperty(  # type: ignore[valid-type]
        name="Name",
        description="What the menus call it",
        default="My Tree",
        options={"TEXTEDIT_UPDATE"},
    )

    def suggested_name(self, context: Context) -> str:
        return "My Tree"

    def write(self, context: Context, name: str, path: Path) -> None:
        from ...scene.trees.planting import species_of
        from ...scene.trees.species import save_species

        # The curve's data lags behind Edit Mode.
        context.object.update_from_editmode()
        save_species(species_of(context.object, name), path)
