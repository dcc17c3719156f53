from bpy.types import Context

from ...common.operator import BaseOperator, locked
from .check_shot import check_again


class BakeSimulations(BaseOperator):
    """Bake the simulations that have no bake into this file, so that frames render in any order"""

    bl_idname = "rushing_place.bake_simulations"
    bl_label = "Bake Simulations"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return locked(context.scene)

    def run(self, context: Context) -> None:
        from ....scene.film.check import bake_simulations

        bake_simulations(context.scene)
        check_again(self, context.scene)
