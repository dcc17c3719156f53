"""The shadow that a material casts, in the cheapest form that is true to it."""

from typing import NamedTuple

from bpy.types import Material

from ..compositing.alpha_textures import alpha_texture
from ..compositing.opacity import material_output, opacity
from ..surfaces import records
from .hit_inputs import UnreadableError
from .openings import Opening
from .reading import SEEN, Sight, is_element
from .recipes import Feed
from .translating import translate


class Shadowing(NamedTuple):
    opening: Opening
    alpha: float = 1
    """If it is the same all over. The opening counts only at 1."""
    feeds: tuple[Feed, ...] = ()
    unread: str = ""
    """The node for whose sake its alpha is only guessed."""


def shadowing_of(shown: Material | None, sight: Sight, *, is_copy: bool) -> Shadowing:
    """`is_copy` tells that rays hit a copy of the mesh."""
    guess = Shadowing(Opening(sight.cut, sight.painted), float(not sight.is_clear))
    material = records.source_of(shown)
    if material is None or is_element(material):
        return guess
    output = material_output(material)
    if shown and not shown.use_transparent_shadow and output and output.inputs["Surface"].links:
        return Shadowing(Opening(None, None))
    least, most = opacity(material)
    is_mixed = least < SEEN <= most
    try:
        recipe, feeds, asks_for_shadows = translate(material, is_copy=is_copy)
    except UnreadableError as error:
        if least < most and not (is_mixed or sight.painted):
            guess = guess._replace(alpha=(least + most) / 2)
        return guess._replace(unread=str(error) if least < most else "")
    if isinstance(recipe.alpha, float) and not (sight.painted and 0 < recipe.alpha < 1):
        return Shadowing(Opening(None, sight.painted), recipe.alpha)
    may_differ = asks_for_shadows or not recipe.steps or any(each.followed for each in recipe.steps)
    if not may_differ and (least == 1 or (is_mixed and alpha_texture(material))):
        return guess
    if not may_differ and least == most and not sight.painted:
        return guess._replace(alpha=least)
    return Shadowing(Opening(recipe, sight.painted), 1, feeds)
