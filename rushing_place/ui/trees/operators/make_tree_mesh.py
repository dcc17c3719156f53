from bpy.types import Context

from ...common.adding import Adding, select_only
from .base import TreeEdit


class MakeTreeMesh(TreeEdit):
    """Make one plain mesh of the tree on this frame, for export. The tree is kept, hidden"""

    bl_idname = "rushing_place.make_tree_mesh"
    bl_label = "Make Plain Mesh"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or Adding.poll_message(context)

    def run(self, context: Context) -> None:
        from ....scene.trees.plain_mesh import make_plain_mesh

        select_only(context, make_plain_mesh(context, context.object))
