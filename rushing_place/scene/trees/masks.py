"""Brush masks of the user's own, in place of the built-in ones."""

from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, Object

from ...blender.images import load_texture, taken_pixels
from ...blender.inputs import declared, field_named
from ...blender.names import RP_KEY
from ...errors import UserError, unknown
from .planting import tree_modifier

PARTS, SLOTS = ("bark", "leaf"), ("A", "B")


def load_mask(tree: Object, part: str, slot: str, path: Path | None) -> None:
    """Give this tree alone a mask, packed into the file. With no path, the built-in one."""
    for kind, name, known in (("part", part, PARTS), ("mask", slot, SLOTS)):
        if name not in known:
            raise unknown(kind, name, known)
    modifier, name = tree_modifier(tree), f"Mask {slot}"
    owner, held = field_named(modifier, f"{part}_paint")
    built_in = declared(modifier.node_group)[f"{part}_paint"].default_value
    material = getattr(owner, held) or built_in
    if name not in material.node_tree.nodes:
        raise UserError(f"The material {material.name} has no image node named {name!r}.")
    image = _read_mask(path) if path else built_in.node_tree.nodes[name].image
    if material == built_in or material.users > 1 or material.library:
        material = material.copy()
        material.name = f"{tree.name} {part.title()}"
        material.pop(RP_KEY, None)
        setattr(owner, held, material)
    material.node_tree.nodes[name].image = image
    tree.update_tag()


def _read_mask(path: Path) -> Image:
    """The stroke may be opaque on clear, light on dark, or dark on light."""
    pixels = taken_pixels(load_texture(path))
    alpha, grey = pixels[..., 3], pixels[..., :3].mean(axis=2)
    paint = alpha if alpha.min() < 0.5 else grey
    if paint is grey and np.median([*grey[0], *grey[-1], *grey[:, 0], *grey[:, -1]]) > 0.5:
        paint = 1 - grey
    if not np.ptp(paint) > 0.05:
        raise UserError(f"{path} is all one tone, so it holds no brush stroke.")
    pixels[..., :3], pixels[..., 3] = ((paint - paint.min()) / np.ptp(paint))[..., None], 1
    image = bpy.data.images.new(path.stem, paint.shape[1], paint.shape[0], is_data=True)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return image
