from bpy.props import StringProperty
from bpy.types import Context, Operator, Scene

from ....errors import UserError
from ...common.file_choosers import FileChooser
from ...common.handlers import is_rendering
from ...common.operator import BaseOperator, locked
from ..hooks import check


class CheckShot(BaseOperator):
    """Look for what would go wrong on a farm: unbaked simulations, missing files and more"""

    bl_idname = "rushing_place.check_shot"
    bl_label = "Check for a Farm"
    bl_options = set()

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return "Wait for the render to finish" if is_rendering() else ""

    def run(self, context: Context) -> None:
        check_again(self, context.scene)


def check_again(operator: Operator, scene: Scene) -> None:
    problems = check(scene, simulates=True)
    for problem in reversed(problems):  # The status bar shows the last.
        operator.report({"WARNING"}, problem.text)
    if not problems:
        operator.report({"INFO"}, "Nothing is wrong. Save the file, and it is ready for a farm")


class BakeSimulations(BaseOperator):
    """Bake the simulations that have no bake into this file, so that frames render in any order"""

    bl_idname = "rushing_place.bake_simulations"
    bl_label = "Bake Simulations"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def run(self, context: Context) -> None:
        from ....scene.film.simulation_baking import bake_simulations

        for change in bake_simulations(context.scene):
            self.report({"INFO"}, change)
        check_again(self, context.scene)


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
