from typing import Any

from .action import Action, locked
from .check_shot import check_again


class BakeSimulations(Action):
    """Bake the simulations that have no bake into this file, so that frames render in any order"""

    bl_idname = "rushing_place.bake_simulations"
    bl_label = "Bake Simulations"

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return locked(context.scene)

    def act(self, context: Any) -> None:
        from ...scene.farm.check import bake_simulations

        bake_simulations(context.scene)
        check_again(self, context.scene)
