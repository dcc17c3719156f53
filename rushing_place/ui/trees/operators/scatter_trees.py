from bpy.props import IntProperty
from bpy.types import Context, Object

from ...common.adding import Adding, select_only
from ...common.operator import polled
from .base import ApplySpecies


class ScatterTrees(ApplySpecies, Adding):
    """Scatter variants of the selected trees, or else of a preset, over the selected mesh"""

    bl_idname = "rushing_place.scatter_trees"
    bl_label = "Scatter Trees"

    count: IntProperty(  # type: ignore[valid-type]
        name="Count", description="Trees, if there is room for them", default=30, min=0
    )
    variants: IntProperty(  # type: ignore[valid-type]
        name="Variants", description="Shapes grown from each tree", default=3, min=1, max=16
    )

    @classmethod
    def poll_message(cls, context: Context) -> str:
        return super().poll_message(context) or ("" if _ground(context) else "Select a ground mesh")

    def run(self, context: Context) -> None:
        from ....scene.trees.groves import scatter_species, scatter_trees
        from ....scene.trees.planting import modifier_of

        place, amounts = (context.collection, polled(_ground(context))), (self.count, self.variants)
        if trees := [each for each in context.selected_objects if modifier_of(each)]:
            grove = scatter_trees(*place, trees, *amounts)
        else:
            grove = scatter_species(*place, self.presets().find(self.preset), *amounts)
        select_only(context, grove)


def _ground(context: Context) -> Object | None:
    meshes = [each for each in context.selected_objects if each.type == "MESH"]
    return context.object if context.object in meshes else next(iter(meshes), None)
