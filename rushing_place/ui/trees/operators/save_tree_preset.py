import re
from typing import Any

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ....errors import UserError
from .base import TreeEdit


class SaveTreePreset(TreeEdit):
    """Keep the tree's values and curve as a preset for all your files"""

    bl_idname = "rushing_place.save_tree_preset"
    bl_label = "Save Tree as Preset"

    name: StringProperty(  # type: ignore[valid-type]
        name="Name", description="What the menus call it", default="My Tree"
    )
    replace: BoolProperty(  # type: ignore[valid-type]
        name="Replace My Preset of That Name",
        description="Overwrite the preset that has this name. That cannot be undone",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context, event: Event) -> Any:
        return context.window_manager.invoke_props_dialog(self, confirm_text="Save")

    def run(self, context: Context) -> None:
        from ....scene.trees.planting import species_of
        from ....scene.trees.species import save_species
        from ...common.preset_kinds import TREES

        if not re.fullmatch(r"\w[\w '-]{0,59}", name := self.name.strip()):
            raise UserError("Name the preset with 1 to 60 letters, digits, spaces or hyphens.")
        taken = TREES.replaced_by(name, replace=self.replace)
        # The curve's data lags behind Edit Mode.
        context.object.update_from_editmode()
        path = taken or TREES.own_folder(create=True) / f"{name}.toml"
        save_species(species_of(context.object, name), path)
        self.report({"INFO"}, f"Saved the tree {name!r}")
