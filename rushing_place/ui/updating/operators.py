"""The operator that updates an older file's groups."""

from bpy.props import BoolProperty
from bpy.types import Context, Event

from ..common.operator import BaseOperator, locked


class UpdateGroups(BaseOperator):
    """Put this version's node groups in place of the file's older ones. Values and keyframes stay, and the picture may change"""  # noqa: E501

    bl_idname = "rushing_place.update_groups"
    bl_label = "Update"

    replace_edited: BoolProperty(  # type: ignore[valid-type]
        name="Replace Edited Groups",
        description="Also replace groups that were changed inside, which loses those changes",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        from ...scene.updating.groups import outdated_groups

        return locked(context.scene) or ("" if outdated_groups() else "The file is up to date")

    def invoke(self, context: Context, event: Event) -> set[str]:
        from ...scene.updating.groups import edited_groups

        if edited_groups():
            return context.window_manager.invoke_props_dialog(self, title="Some groups were edited")
        return self.execute(context)

    def run(self, context: Context) -> None:
        from ...scene.updating.groups import update_groups

        if kept := update_groups(replace_edited=self.replace_edited):
            self.report({"WARNING"}, f"Left as they are, to keep your edits: {', '.join(kept)}")
