"""Whether Solid shading would give a look truer colours from the materials' images."""

from collections.abc import Iterator
from pathlib import Path

import bpy
from bpy.types import Image, Material, Node, NodeTree

from .capture import Viewport


def colour_source(viewport: Viewport) -> str:
    """The shading's Color to draw with. Texture leaves a material with no image as it is."""
    shading = viewport.space.shading
    if shading.type != "SOLID" or shading.color_type != "MATERIAL":
        return shading.color_type
    materials = (each.original for each in viewport.depsgraph.ids if isinstance(each, Material))
    images = {image for each in materials if (image := _shown_image(each))}
    return "TEXTURE" if images and all(map(_is_colour, images)) else "MATERIAL"


def _shown_image(material: Material) -> Image | None:
    """Blender shows the texture node that was last clicked, or else the first."""
    nodes = list(_texture_nodes(material.node_tree)) if material.node_tree else []
    shown = [each for each in nodes if each.show_texture] or nodes
    return getattr(shown[0], "image", None) if shown else None


def _texture_nodes(tree: NodeTree) -> Iterator[Node]:
    return (each for each in tree.nodes if each.type in ("TEX_IMAGE", "TEX_ENVIRONMENT"))


def _is_colour(image: Image) -> bool:
    """A normal map would turn its surfaces blue, and a missing file magenta."""
    if image.colorspace_settings.is_data:
        return False
    if image.has_data or image.packed_file or image.source != "FILE":
        return True
    return Path(bpy.path.abspath(image.filepath, library=image.library)).is_file()
