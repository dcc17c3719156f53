"""Where the view passes through a material, and what that does to a renderer's passes."""

from typing import NamedTuple

from bpy.types import Material, Node, NodeTree

from ...backends.compositor.openings import Kind
from ..library import key_of
from .alpha_textures import AlphaTexture, Lookup, alpha_texture
from .glass import clear_glass_ior
from .opacity import opacity

_TRACE = 0.02
_HALF_LEVEL = 0.49 / 255
_SEEN = 0.5  # Cycles' passes take the first surface that is at least this opaque.
_HIDING = 0.65
"""A flat pane with this alpha hides what is behind it."""
_FOG_SHADERS = ("VOLUME_SCATTER", "PRINCIPLED_VOLUME", "VOLUME_COEFFICIENTS")


class Opening(NamedTuple):
    kind: Kind = Kind.SOLID
    """With a texture, of the parts that are neither clear nor solid."""
    ior: float = 1
    lookup: Lookup | None = None
    there_between: tuple[float, float] = (0, 1)
    """The texture's levels outside which it is clear."""
    solid_between: tuple[float, float] = (1, 0)
    solid_kind: Kind = Kind.SOLID
    is_soft: bool = False
    """Whether some rays stop at it where passes should show what is behind."""
    is_culled: bool = False
    """Whether EEVEE leaves out the backs of its faces."""

    @property
    def kinds(self) -> set[Kind]:
        return {self.kind, self.solid_kind} if self.has_solid_parts else {self.kind}

    @property
    def has_solid_parts(self) -> bool:
        return self.solid_between[0] <= self.solid_between[1]

    @property
    def is_partial(self) -> bool:
        """Whether any of it is neither wholly there nor wholly clear."""
        return self.is_soft or self.kind not in (Kind.SOLID, Kind.GLASS, Kind.CLEAR)

    @property
    def is_faint(self) -> bool:
        """All over, as a blush is."""
        return self.is_soft and not self.has_solid_parts and self.kind >= Kind.VEIL

    @property
    def unread(self) -> "Opening":
        """The same for a shader that has no room for its texture."""
        is_blended = self.solid_kind == Kind.BLENDED
        return Opening(Kind.UNREAD_BLENDED if is_blended else Kind.UNREAD, is_soft=True)


def opening_of(material: Material | None, *, is_flat: bool) -> Opening:
    """`is_flat` tells of the faces that have it."""
    if material is None:
        return Opening()
    least, most = opacity(material)
    if key_of(material):  # Our own cards and hulls tell the extra layers by attributes.
        return Opening(Kind.UNREAD if least < 1 else Kind.SOLID)
    is_blended = material.surface_render_method == "BLENDED"
    firm = Kind.BLENDED if is_blended else Kind.DITHERED if least < 1 else Kind.SOLID
    if most == 0:
        return Opening(Kind.CLEAR)
    if least == 1 and (ior := clear_glass_ior(material)) and is_flat:
        return Opening(Kind.GLASS, ior)
    if least < most and (texture := alpha_texture(material)):
        return _textured(texture, firm, is_flat)
    if least == 0 and most < _SEEN:
        return Opening(Kind.CLEAR if is_blended else Kind.VEIL, is_soft=True)
    if most < _SEEN or (most < _HIDING and is_flat):
        return Opening(Kind.WINDOW, is_soft=True)
    return Opening(firm) if least >= _SEEN else Opening(solid_kind=firm).unread


def is_window(material: Material, *, is_flat: bool) -> bool:
    """Whether passes show what is behind every part of it."""
    opening = opening_of(material, is_flat=is_flat)
    return opening.kinds <= {Kind.WINDOW, Kind.GLASS}


def _textured(texture: AlphaTexture, firm: Kind, is_flat: bool) -> Opening:
    # Glazing is tinted throughout, and a soft card fades to nothing.
    tinted, empty = texture.share(0.05, _HIDING), texture.share(-1e9, 0.05)
    if tinted > max(2 * empty, 0.1) and is_flat:
        return Opening(
            Kind.WINDOW, 1, texture.lookup, (0, 1), texture.levels_from(_HIDING), firm, True
        )
    is_soft = texture.share(_TRACE, _SEEN) > 1e-3
    if firm == Kind.DITHERED and texture.share(_TRACE, 1 - _TRACE) <= 1e-3:
        firm = Kind.SOLID
    solid = texture.levels_from(_SEEN) if texture.share(_SEEN, 1e9) else (1, 0)
    if not (is_soft and firm == Kind.DITHERED):
        return Opening(Kind.CLEAR, 1, texture.lookup, solid, solid, firm, is_soft)
    low, high = texture.levels_from(1e-6)
    there = low - _HALF_LEVEL, high + _HALF_LEVEL  # Blending texels gives levels in between.
    return Opening(Kind.VEIL, 1, texture.lookup, there, solid, firm, is_soft)


def has_volume(tree: NodeTree | None) -> bool:
    """Of a material or a world."""
    outputs = (tree.get_output_node(each) for each in ("ALL", "CYCLES", "EEVEE")) if tree else ()
    return any(each.inputs["Volume"].links for each in outputs if each)


def scatters(tree: NodeTree) -> bool:
    """Whether its volume is fog in which rays stop."""
    return has_volume(tree) and _has_scattering(tree)


def _has_scattering(tree: NodeTree) -> bool:
    def is_scattering(node: Node) -> bool:
        if inner := getattr(node, "node_tree", None):
            return not key_of(inner) and _has_scattering(inner)
        colour = node.inputs.get("Color")
        is_black = colour and not colour.links and not any(colour.default_value[:3])
        return node.type in _FOG_SHADERS and node.outputs[0].is_linked and not is_black

    return any(map(is_scattering, tree.nodes))
