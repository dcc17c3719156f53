from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from .tree_action import TreeEdit


class LoadTreeMask(TreeEdit):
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
    filepath: StringProperty(  # type: ignore[valid-type]
        description="The image. With none, the built-in mask",
        subtype="FILE_PATH",
        options={"SKIP_SAVE"},
    )
    filter_image: BoolProperty(  # type: ignore[valid-type]
        description="List images", default=True, options={"HIDDEN"}
    )
    filter_folder: BoolProperty(  # type: ignore[valid-type]
        description="List folders", default=True, options={"HIDDEN"}
    )

    def invoke(self, context: Any, event: Any) -> Any:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Any) -> None:
        from ...scene.trees.masks import load_mask

        path = Path(bpy.path.abspath(self.filepath)) if self.filepath else None
        load_mask(context.object, self.part, self.slot, path)
