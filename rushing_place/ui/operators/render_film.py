from typing import Any

import bpy

from ...errors import UserError
from .action import Action, lacks_look


class RenderFilm(Action):
    """Render every frame with the look, to the scene's output path"""

    bl_idname = "rushing_place.render_film"
    bl_label = "Render Film"
    bl_options = set()

    @classmethod
    def obstacle(cls, context: Any) -> str:
        from ...scene.view_transform import disturbances

        scene = context.scene
        if bpy.app.is_job_running("RENDER"):
            return "A render is already running"
        if not (scene.camera or any(marker.camera for marker in scene.timeline_markers)):
            return "The scene has no camera"
        if reason := lacks_look(scene):
            return reason
        return "Ink would be wrong. Fix the colour settings first" if disturbances(scene) else ""

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        scene = context.scene
        return f"Render frames {scene.frame_start} to {scene.frame_end} to {scene.render.filepath}"

    def act(self, context: Any) -> None:
        # From a click it renders in Blender's own window; from a script it waits for the end.
        mode = "INVOKE_DEFAULT" if self.options.is_invoke else "EXEC_DEFAULT"
        render: Any = bpy.ops.render.render
        try:
            render(mode, animation=True)
        except RuntimeError as error:
            raise UserError(str(error).splitlines()[0].removeprefix("Error: ")) from None

    def invoke(self, context: Any, event: Any) -> Any:
        return self.execute(context)
