"""What the Thumbnails panel's settings still lack."""

import bpy
from bpy.types import Context

from ..look.operators import lacks_look
from .hooks import settings_of


def why_not_ready(context: Context) -> str:
    """Empty if icons can be rendered."""
    settings = settings_of(context.scene)
    if settings.source == "SELECTED" and not context.selected_objects:
        return "Select the objects to make icons of"
    paths = {"an output folder": settings.output}
    if settings.source == "FOLDER":
        paths["a folder of models"] = settings.folder
    if settings.background == "IMAGE":
        paths["a background picture"] = settings.image
    for name, path in paths.items():
        if not path:
            return f"Choose {name}"
        if path.startswith("//") and not bpy.data.filepath:
            return f"Save the file first, or choose {name} by its full path"
    if not settings.look:
        return "The chosen look is not on this machine. Choose another"
    return lacks_look(context.scene) if settings.look == "SCENE" else ""
