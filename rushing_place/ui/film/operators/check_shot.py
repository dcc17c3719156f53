from bpy.types import Context, Operator, Scene

from ...common.handlers import is_rendering
from ...common.operator import BaseOperator
from ..hooks.settings import findings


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
    from ....scene.film.check import find_problems

    problems = findings[scene.session_uid] = find_problems(scene)
    for problem in reversed(problems):  # The status bar shows the last.
        operator.report({"WARNING"}, problem.text)
    if not problems:
        operator.report({"INFO"}, "Nothing is wrong. Save the file, and it is ready for a farm")
