"""Small copies of textures, for geometry nodes to read.

Those nodes leave a float buffer on an image. That is large, and makes Cycles darken its soft alpha.
"""

import bpy
from bpy.types import Image

from ...blender.images import pixels_of
from ...blender.names import RP_FILLED
from ..compositing.alpha_levels import texel_digest
from ..compositing.alpha_textures import Lookup

_LONGEST_SIDE = 512


def content_of(lookup: Lookup) -> str:
    """It changes when the texture does."""
    texels = texel_digest(lookup.image, lookup.output)
    return f"{lookup.image.name_full} {lookup.image.is_dirty} {texels:08x}"


def small_copy(lookup: Lookup) -> Image:
    content = content_of(lookup)
    for each in _copies():
        if each[RP_FILLED] == content:
            return each
    copy = lookup.image.copy()
    copy.name, copy[RP_FILLED], copy.use_fake_user = f".RP {lookup.image.name}", content, False
    if lookup.image.is_dirty:  # Blender copies the file, without what was painted since.
        copy.scale(*lookup.image.size)
        copy.pixels.foreach_set(pixels_of(lookup.image).ravel())
    copy.scale(*(min(side, _LONGEST_SIDE) for side in copy.size))
    copy.pack()
    return copy


def drop_unused_copies() -> None:
    bpy.data.batch_remove([each for each in _copies() if not each.users])


def _copies() -> list[Image]:
    return [each for each in bpy.data.images if RP_FILLED in each and each.is_editable]
