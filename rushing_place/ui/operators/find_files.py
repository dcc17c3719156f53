from typing import Any

from bpy.props import StringProperty

from ...errors import UserError
from .action import Action, locked
from .check_shot import check_again
from .file_choosers import FileChooser


class FindFiles(FileChooser, Action):
    """Choose a folder in which to look for the missing files, by their names"""

    bl_idname = "rushing_place.find_files"
    bl_label = "Find Files"

    directory: StringProperty(  # type: ignore[valid-type]
        name="Folder",
        description="Where to look, along with the folders inside it",
        subtype="DIR_PATH",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return locked(context.scene)

    def act(self, context: Any) -> None:
        from ...scene.farm.files import absolute, find_missing

        if not (self.directory and absolute(self.directory).is_dir()):
            raise UserError(f"{self.directory!r} is not a folder.")
        find_missing(absolute(self.directory))
        check_again(self, context.scene)
