"""Where the view passes through a material: everywhere, or where it is cut out."""

from enum import IntEnum
from typing import NamedTuple

from bpy.types import Image, Material, View3DShading

from ...scene.compositing.alpha_textures import alpha_texture
from ...scene.compositing.opacity import opacity
from ...scene.compositing.openings import is_window
from ...scene.library import key_of

_SEEN = 0.5  # A render's passes take the first surface that is at least this opaque.


class Kind(IntEnum):
    SOLID = 0
    CLEAR = 1
    BY_ALPHA = 2
    BY_COLOUR = 3
    BY_EEVEE = 4
    """Its nodes are more than a texture, so only the positions that EEVEE draws can tell."""


class Opening(NamedTuple):
    kind: Kind = Kind.SOLID
    image: Image | None = None
    uv_map: str | None = None
    solid_between: tuple[float, float] = (0, 1)
    """The texture's values at which the surface is there."""
    is_culled: bool = False
    """Seen from behind, it is clear."""

    @property
    def is_open(self) -> bool:
        return self.is_culled or self.kind != Kind.SOLID


def is_hull(material: Material | None) -> bool:
    return key_of(material).startswith("outline_")


def opening_of(material: Material | None, is_flat: bool, shading: View3DShading) -> Opening:
    """As this shading shows it. Solid shading cuts textures out of its own depth."""
    if material is None:
        return Opening()
    if shading.type == "SOLID":
        is_shown = shading.color_type in ("MATERIAL", "TEXTURE")
        return Opening(Kind.CLEAR if is_shown and material.diffuse_color[3] < _SEEN else Kind.SOLID)
    return _in_eevee(material, is_flat)._replace(is_culled=material.use_backface_culling)


def _in_eevee(material: Material, is_flat: bool) -> Opening:
    if is_window(material, is_flat=is_flat):
        return Opening(Kind.CLEAR)
    least, most = opacity(material)
    if least >= _SEEN or is_hull(material):
        return Opening()
    if most < _SEEN:
        return Opening(Kind.CLEAR)
    return _by_texture(material) or Opening(Kind.BY_EEVEE)


def _by_texture(material: Material) -> Opening | None:
    if (texture := alpha_texture(material)) is None:
        return None
    low, high = texture.levels_from(_SEEN)
    if low > high:
        return Opening(Kind.CLEAR)
    kind = Kind.BY_ALPHA if texture.lookup.output == "Alpha" else Kind.BY_COLOUR
    return Opening(kind, texture.lookup.image, texture.lookup.uv_map, (low, high))
