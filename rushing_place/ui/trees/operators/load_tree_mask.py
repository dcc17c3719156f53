from pathlib import Path

import bpy
from bpy.props import EnumProperty
from bpy.types import Context

from ...common.file_choosers import ImageChooser
from .base import TreeEdit


class LoadTreeMask(ImageChooser, TreeEdit):
    """Cut the cards to an upright brush stroke of your own, packed into the file"""

    bl_idname = "rushing_place.load_tree_mask"
    bl_label = "Load Brush Mask"

    part: EnumProperty(  # type: ignore[valid-type]
        name="Part",
        description="Which cards take the mask",
        items=[("leaf", "Leaf", "The crown's dabs"), ("bark", "Bark", "The wood's strokes")],
    )
    slot: EnumProperty(  # type: ignore[valid-type]
        name="Mask",
        description="Which of the two masks, which alternate with height",
        items=[("A", "A", "The first mask"), ("B", "B", "The second mask")],
    )

    def run(self, context: Context) -> None:
        from ....scene.trees.masks import load_mask

        path = Path(bpy.path.abspath(self.filepath)) if self.filepath else None
        load_mask(context.object, self.part, self.slot, path)
