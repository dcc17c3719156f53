from bpy.props import StringProperty
from bpy.types import Context

from ....errors import UserError
from ...common.file_choosers import FileChooser
from ...common.operator import BaseOperator, locked
from .check_shot import check_again


class FindFiles(FileChooser, BaseOperator):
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
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def run(self, context: Context) -> None:
        from ....scene.film.files import absolute, find_missing

        if not (self.directory and absolute(self.directory).is_dir()):
            raise UserError(f"{self.directory!r} is not a folder.")
        find_missing(absolute(self.directory))
        check_again(self, context.scene)
