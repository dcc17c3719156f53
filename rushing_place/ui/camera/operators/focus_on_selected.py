from bpy.types import Context, Object

from ....scene.camera.framing import focus_on
from ...common.operator import polled
from .base import ShotEdit, lens_locked


class FocusOnSelected(ShotEdit):
    """Keep the selected object in focus as it moves, and turn depth of field on"""

    bl_idname = "rushing_place.focus_on_selected"
    bl_label = "Focus on Selected"

    @classmethod
    def poll_message(cls, context: Context) -> str:
        unchosen = "" if _subject(context) else "Select the object to focus on"
        return super().poll_message(context) or lens_locked(context.scene) or unchosen

    def run(self, context: Context) -> None:
        focus_on(context.scene, polled(_subject(context)))


def _subject(context: Context) -> Object | None:
    objects = context.view_layer.objects
    selected = [each for each in objects.selected if each != context.scene.camera]
    return objects.active if objects.active in selected else next(iter(selected), None)
