from typing import Any

from .adding import Adding, select_only
from .tree_action import TreeEdit


class MakeTreeMesh(TreeEdit):
    """Make one plain mesh of the tree on this frame, for export. The tree is kept, hidden"""

    bl_idname = "rushing_place.make_tree_mesh"
    bl_label = "Make Plain Mesh"

    @classmethod
    def obstacle(cls, context: Any) -> str:
        return super().obstacle(context) or Adding.obstacle(context)

    def act(self, context: Any) -> None:
        from ...scene.trees.plain_mesh import make_plain_mesh

        select_only(context, make_plain_mesh(context, context.object))
