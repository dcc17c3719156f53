"""The override material that tells where on its surface each pixel lies."""

import zlib
from collections.abc import Sequence

import bpy
from bpy.types import Material

from ...backends.compositor.openings import Kind
from ...backends.compositor.suppliers import EMITTED_GAIN
from ...blender.names import (
    RP_CLUMP,
    RP_CONTROL,
    RP_KEY,
    RP_OPENING,
    RP_REST_COARSE,
    RP_REST_FINE,
    RP_REST_LAYER,
    RP_SKIP,
    RP_VERSION,
)
from ...blender.tree_builder import TreeBuilder, Wire
from ...blender.tree_layout import arrange
from .finishes import OVERRIDE_KEY
from .openings import Opening
from .rest_openings import kind_and_ior
from .rest_places import attribute, chosen, clump, in_two_parts, local_place, stretched, unless_zero
from .rest_sources import rest_attributes

_GOLDEN = 0.618
_VERSION = "7"  # Raise it with any change to the nodes, so that saved shots get them.


def rest_material() -> Material:
    return _found() or _build(bpy.data.materials.new(".RP Rest Position"), (), rest_attributes())


def show_openings(table: Sequence[Opening]) -> None:
    """The material is built again only if it has another table, or other attributes to read."""
    attributes = rest_attributes()
    if (material := rest_material()).get(RP_VERSION) != _version(table, attributes):
        _build(material, table, attributes)


def forget_openings() -> None:
    """Drop the material's pointers to images, if it has any."""
    material = _found()
    if material and any(node.type == "TEX_IMAGE" for node in material.node_tree.nodes):
        _build(material, (), rest_attributes())


def _found() -> Material | None:
    found = (each for each in bpy.data.materials if each.get(RP_KEY) == OVERRIDE_KEY)
    return next((each for each in found if each.library is None), None)


def _version(table: Sequence[Opening], attributes: Sequence[str]) -> str:
    return f"{_VERSION} {zlib.crc32(repr((*table, attributes)).encode()):08x}"


def _build(material: Material, table: Sequence[Opening], attributes: Sequence[str]) -> Material:
    """Cycles runs every node for every pixel, so none is made for what the file does not have."""
    material[RP_KEY], material[RP_VERSION] = OVERRIDE_KEY, _version(table, attributes)
    material.cycles.emission_sampling = "NONE"
    builder = TreeBuilder(material.node_tree)
    builder.tree.nodes.clear()
    slot = builder.math("ROUND", attribute(builder, "material_index", "Fac"))
    kind, ior = kind_and_ior(builder, slot, table)
    skipped = attribute(builder, RP_SKIP, "Fac") if RP_SKIP in attributes else 0
    if table:
        skipped = builder.math("MAXIMUM", skipped, _is_see_through(builder, kind))
    is_clump: Wire = 0
    if RP_CLUMP in attributes:
        is_clump, on_clump = clump(builder)
        skipped = builder.math("MULTIPLY", skipped, builder.math("SUBTRACT", 1, is_clump))
    # Cycles adds up the AOVs of every face that a ray passes through.
    is_hit = builder.math("SUBTRACT", 1, skipped)
    has_marks = builder.math("MULTIPLY", is_hit, builder.math("LESS_THAN", kind, Kind.VEIL - 0.5))
    rest = stretched(builder, local_place(builder, attributes), has_marks if table else is_hit)
    if RP_CLUMP in attributes:
        rest = chosen(builder, is_clump, rest, on_clump)
    coarse, fine = in_two_parts(builder, rest, is_clump)

    own = builder.add("ShaderNodeObjectInfo").outputs["Random"]
    number = builder.math("FRACT", builder.math("MULTIPLY_ADD", slot, _GOLDEN, own))
    opening = builder.add("ShaderNodeCombineXYZ", {0: kind, 1: number, 2: 1}).outputs[0]
    opening = builder.vector_math("MULTIPLY", opening, is_hit)
    control = builder.vector_math("MULTIPLY", attribute(builder, RP_CONTROL, "Color"), is_hit)
    aovs = {RP_REST_COARSE: coarse, RP_REST_FINE: fine, RP_OPENING: opening, RP_CONTROL: control}
    for name, wire in aovs.items():
        wires = {"Color": wire} | ({"Value": wire} if name == RP_REST_FINE else {})
        builder.add("ShaderNodeOutputAOV", wires, aov_name=name)

    clear = builder.add("ShaderNodeBsdfTransparent").outputs[0]
    for target, glow, past in (
        ("EEVEE", (1, 1, 1), clear),
        ("CYCLES", rest, _refracting(builder, ior, clear)),
    ):
        solid = builder.add("ShaderNodeEmission", {0: glow, "Strength": EMITTED_GAIN}).outputs[0]
        surface = builder.add("ShaderNodeMixShader", {0: skipped, 1: solid, 2: past})
        builder.add("ShaderNodeOutputMaterial", {"Surface": surface.outputs[0]}, target=target)
    arrange(builder.tree)
    return material


def _is_see_through(builder: TreeBuilder, kind: Wire) -> Wire:
    is_second = builder.math(
        "GREATER_THAN", attribute(builder, RP_REST_LAYER, "Fac", "VIEW_LAYER"), 1.5
    )
    sooner = Kind.UNREAD_BLENDED - Kind.CLEAR
    clear_from = builder.math("MULTIPLY_ADD", is_second, sooner, Kind.CLEAR - 0.5)
    return builder.math("GREATER_THAN", kind, clear_from)


def _refracting(builder: TreeBuilder, ior: Wire, clear: Wire) -> Wire:
    """Passes follow a portal, though not glass. A window of one face magnifies what is behind."""
    if not isinstance(ior, bpy.types.NodeSocket):
        return clear
    hit = builder.add("ShaderNodeNewGeometry").outputs
    ratio = builder.math("POWER", ior, builder.math("MULTIPLY_ADD", hit["Backfacing"], 2, -1))
    ahead = builder.vector_math("MULTIPLY", hit["Incoming"], (-1, -1, -1))
    given = {0: ahead, 1: hit["Normal"], "Scale": ratio}
    bent = builder.add("ShaderNodeVectorMath", given, operation="REFRACT").outputs[0]
    # Past the critical angle, glass is a mirror.
    way = unless_zero(builder, bent, builder.vector_math("REFLECT", ahead, hit["Normal"]))
    # A ray that starts on an edge would meet the face beside it.
    gap = builder.math("MULTIPLY_ADD", builder.vector_math("LENGTH", hit["Position"]), 4e-6, 2e-5)
    start = builder.vector_math("MULTIPLY_ADD", way, gap, hit["Position"])
    wires = {"Position": start, "Direction": way}
    portal = builder.add("ShaderNodeBsdfRayPortal", wires).outputs[0]
    is_straight = builder.math("COMPARE", ior, 1, 1e-3)
    return builder.add("ShaderNodeMixShader", {0: is_straight, 1: portal, 2: clear}).outputs[0]
