from pathlib import Path

from bpy.props import StringProperty
from bpy.types import Context

from ...common.preset_operators import SaveByName
from .base import TreeEdit, WithTrees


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
        from ....scene.trees.planting import species_of
        from ....scene.trees.species import save_species

        # The curve's data lags behind Edit Mode.
        context.object.update_from_editmode()
        save_species(species_of(context.object, name), path)
