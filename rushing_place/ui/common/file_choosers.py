"""Bases of the operators that begin in the file browser."""

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from .operator import BaseOperator


class FileChooser(BaseOperator):
    def invoke(self, context: Context, event: Event) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class PresetChooser(FileChooser):
    filepath: StringProperty(  # type: ignore[valid-type]
        name="File", description="The preset's .toml file", subtype="FILE_PATH"
    )
    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})  # type: ignore[valid-type]


class ImageChooser(FileChooser):
    filepath: StringProperty(  # type: ignore[valid-type]
        description="The image. With none, the built-in one",
        subtype="FILE_PATH",
        options={"SKIP_SAVE"},
    )
    filter_image: BoolProperty(  # type: ignore[valid-type]
        description="List images", default=True, options={"HIDDEN"}
    )
    filter_folder: BoolProperty(  # type: ignore[valid-type]
        description="List folders", default=True, options={"HIDDEN"}
    )
