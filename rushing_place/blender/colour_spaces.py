"""The colour spaces that looks need, under the names that each OCIO config gives them.

The library is built under Blender's own config, whose names come first in each list.
"""

from contextlib import suppress

import bpy
from bpy.types import ID, Node, Scene, bpy_struct

from ..errors import UserError
from .names import RP_KEY

SRGB = ("sRGB", "sRGB Encoded Rec.709 (sRGB)", "sRGB - Texture", "Utility - sRGB - Texture")
LINEAR = ("Linear Rec.709", "Linear Rec.709 (sRGB)", "Utility - Linear - sRGB")
DISPLAYS = ("sRGB", "sRGB - Display")
PLAIN_VIEWS = ("Standard", "Un-tone-mapped")
"""Views that only encode light for the display, with no tone mapping."""


def choose(owner: bpy_struct, menu: str, names: tuple[str, ...]) -> bool:
    """Set a menu to the first of these that it has. Blender offers no list of such a menu."""
    for name in names:
        with suppress(TypeError):
            if getattr(owner, menu) != name:
                setattr(owner, menu, name)
            return True
    return False


def use_plain_view(scene: Scene) -> None:
    """Make the scene write its light as sRGB."""
    if not choose(scene.display_settings, "display_device", DISPLAYS):
        raise _lacking("an sRGB display", DISPLAYS)
    if not choose(scene.view_settings, "view_transform", PLAIN_VIEWS):
        raise _lacking("a view without tone mapping on its sRGB display", PLAIN_VIEWS)


def has_other_primaries() -> bool:
    """Whether the file's working space has others than sRGB's."""
    return bool(bpy.data.colorspace.working_space_interop_id != "lin_rec709_scene")


def check_colour_spaces() -> None:
    probe = bpy.data.node_groups.new("Probe", "CompositorNodeTree")
    try:
        node = probe.nodes.new("CompositorNodeConvertColorSpace")
        for kind, names in (("sRGB", SRGB), ("linear Rec.709", LINEAR)):
            if not choose(node, "to_color_space", names):
                raise _lacking(f"a colour space for {kind}", names)
    finally:
        bpy.data.node_groups.remove(probe)


def adapt_to_config(block: ID) -> None:
    """Give one of the library's groups or images the names of the config that is in use."""
    if isinstance(block, bpy.types.Image):
        if not block.colorspace_settings.is_data:
            block.colorspace_settings.is_data = True
    elif isinstance(block, bpy.types.CompositorNodeTree):
        for node in block.nodes:
            if node.bl_idname == "CompositorNodeConvertColorSpace":
                choose(node, *_conversion(node))


def is_adapted(group: bpy.types.NodeTree) -> bool:
    nodes = [node for node in group.nodes if node.bl_idname == "CompositorNodeConvertColorSpace"]
    return all(getattr(node, _conversion(node)[0]) in _conversion(node)[1] for node in nodes)


def own_name(colour_space: str) -> str:
    """What Blender's own config calls it."""
    return next((names[0] for names in (SRGB, LINEAR) if colour_space in names), colour_space)


def _conversion(node: Node) -> tuple[str, tuple[str, ...]]:
    """Finish converts the look to scene light. Other groups convert a pass or an ink from it."""
    of_light = {"finish": ("from_color_space", LINEAR), "primaries": ("to_color_space", LINEAR)}
    return of_light.get(node.id_data.get(RP_KEY), ("to_color_space", SRGB))


def _lacking(what: str, names: tuple[str, ...]) -> UserError:
    return UserError(f"This OCIO config lacks {what}, named {' or '.join(map(repr, names))}.")
