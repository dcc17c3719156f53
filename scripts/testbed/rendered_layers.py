"""A look's layers from a real render, as arrays."""

from pathlib import Path

from bpy.types import Scene

from rushing_place.blender.images import image_pixels
from rushing_place.scene.film.layers import write_layers

from .rendering import render
from .slide import Array


def layers_of(scene: Scene, folder: Path) -> tuple[Array, dict[str, Array]]:
    """The frame and its layers. Each gets a file, since bpy cannot read a multilayer one."""
    writer = write_layers(scene)
    writer.directory, writer.file_name = f"{folder}/", ""
    writer.format.media_type = "IMAGE"
    writer.format.file_format, writer.format.color_depth = "OPEN_EXR", "16"
    frame = render(scene)
    names = writer.file_output_items.keys()
    return frame, {name: image_pixels(folder / f"{name}.exr") for name in names}
