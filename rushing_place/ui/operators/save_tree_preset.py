from typing import Any

from bpy.props import BoolProperty, StringProperty

from .tree_action import TreeEdit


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

    def invoke(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_props_dialog(self, confirm_text="Save")

    def act(self, context: Any) -> None:
        from ...scene.trees.planting import species_of
        from ..tree_catalogue import save_own

        # The curve's data lags behind Edit Mode.
        context.object.update_from_editmode()
        save_own(species_of(context.object, self.name.strip()), replace=self.replace)
        self.report({"INFO"}, f"Saved the tree {self.name.strip()!r}")
