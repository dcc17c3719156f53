"""The Film panel: which frames are rendered, and where they go."""

from typing import Any

from .tab import UnderLookPanel


class FilmPanel(UnderLookPanel):
    bl_idname = "RUSHING_PLACE_PT_film"
    bl_order = 110
    bl_label = "Film"

    def draw(self, context: Any) -> None:
        scene = context.scene
        frames = self.layout.row(align=True)
        frames.prop(scene, "frame_start", text="Start")
        frames.prop(scene, "frame_end", text="End")
        self.layout.prop(scene.render, "filepath", text="")
