"""The override material that tells where on its surface each pixel lies.

The answer is the point's place in its object before any deformation, stretched as the object is
but not moved, turned or resized with it.
"""

import zlib
from collections.abc import Sequence

import bpy
from bpy.types import Material

from ...backends.compositor.openings import Kind
from ...backends.compositor.suppliers import FINE_GAIN
from ...blender.names import (
    RP_CLUMP,
    RP_CONTROL,
    RP_KEY,
    RP_OPENING,
    RP_REST,
    RP_REST_COARSE,
    RP_REST_FINE,
    RP_REST_LAYER,
    RP_SKIP,
    RP_VERSION,
)
from ...blender.tree_builder import TreeBuilder, Wire
from ...blender.tree_layout import arrange
from .openings import Opening
from .rest_openings import kind_and_ior

OVAL_CENTRE, OVAL_RADIUS = (0.5, 0.45, 0), 0.42
"""The place and size, in UVs, of the part of a card that its dab mostly fills."""
_GOLDEN = 0.618
_KEY = "rest_material"
_VERSION = "4"  # Raise it with any change to the nodes, so that saved shots get them.


def rest_material() -> Material:
    return _found() or _build(bpy.data.materials.new(".RP Rest Position"), ())


def show_openings(table: Sequence[Opening]) -> None:
    """The material is built again only if it has another table."""
    if (material := rest_material()).get(RP_VERSION) != _version(table):
        _build(material, table)


def forget_openings() -> None:
    """Drop the material's pointers to images, if it has any."""
    material = _found()
    if material and any(node.type == "TEX_IMAGE" for node in material.node_tree.nodes):
        _build(material, ())


def _found() -> Material | None:
    found = (each for each in bpy.data.materials if each.get(RP_KEY) == _KEY)
    return next((each for each in found if each.library is None), None)


def _version(table: Sequence[Opening]) -> str:
    return f"{_VERSION} {zlib.crc32(repr(tuple(table)).encode()):08x}"


def _build(material: Material, table: Sequence[Opening]) -> Material:
    material[RP_KEY], material[RP_VERSION] = _KEY, _version(table)
    material.cycles.emission_sampling = "NONE"
    builder = TreeBuilder(material.node_tree)
    builder.tree.nodes.clear()
    local: Wire = builder.add("ShaderNodeTexCoord").outputs["Object"]  # Hair has no texture space.
    # From the least to the most trusted. Blender's own attribute is there when an object asks.
    for wire in (
        _undeformed(builder),
        *(_attribute(builder, n) for n in ("rest_position", RP_REST)),
    ):
        local = _unless_zero(builder, wire, local)
    slot = builder.math("ROUND", _attribute(builder, "material_index", "Fac"))
    kind, ior = kind_and_ior(builder, slot, table)
    is_second = builder.math(
        "GREATER_THAN", _attribute(builder, RP_REST_LAYER, "Fac", "VIEW_LAYER"), 1.5
    )
    sooner = Kind.UNREAD_BLENDED - Kind.CLEAR
    clear_from = builder.math("MULTIPLY_ADD", is_second, sooner, Kind.CLEAR - 0.5)
    is_see_through = builder.math("GREATER_THAN", kind, clear_from)
    skipped = builder.math("MAXIMUM", _attribute(builder, RP_SKIP, "Fac"), is_see_through)
    is_clump, on_clump = _clump(builder)
    is_clump = builder.math("MULTIPLY", is_clump, _within_oval(builder))
    skipped = builder.math("MULTIPLY", skipped, builder.math("SUBTRACT", 1, is_clump))
    # Cycles adds up the AOVs of every face that a ray passes through.
    is_hit = builder.math("SUBTRACT", 1, skipped)
    has_marks = builder.math("MULTIPLY", is_hit, builder.math("LESS_THAN", kind, Kind.VEIL - 0.5))
    scale = builder.vector_math("MULTIPLY", _stretch(builder), has_marks)
    rest = _chosen(builder, is_clump, builder.vector_math("MULTIPLY", local, scale), on_clump)

    # EEVEE stores half floats, so the first ten bits go in one pass and the rest in another.
    size = builder.math("MAXIMUM", builder.vector_math("LENGTH", rest), 1 / 16)
    exponent = builder.math("CEIL", builder.math("LOGARITHM", size, 2))
    step = builder.math("POWER", 2, builder.math("SUBTRACT", exponent, 10))
    # Rounding a clump up makes its fine part negative, which tells the compositor what it is.
    raised = builder.math("MULTIPLY", step, is_clump)
    coarse = builder.vector_math("ADD", builder.vector_math("SNAP", rest, step), raised)
    fine = builder.vector_math(
        "MULTIPLY", builder.vector_math("SUBTRACT", rest, coarse), [FINE_GAIN] * 3
    )
    own = builder.add("ShaderNodeObjectInfo").outputs["Random"]
    number = builder.math("FRACT", builder.math("MULTIPLY_ADD", slot, _GOLDEN, own))
    opening = builder.add("ShaderNodeCombineXYZ", {0: kind, 1: number, 2: 1}).outputs[0]
    opening = builder.vector_math("MULTIPLY", opening, is_hit)
    control = builder.vector_math("MULTIPLY", _attribute(builder, RP_CONTROL, "Color"), is_hit)
    aovs = {RP_REST_COARSE: coarse, RP_REST_FINE: fine, RP_OPENING: opening, RP_CONTROL: control}
    for name, wire in aovs.items():
        builder.add("ShaderNodeOutputAOV", {"Color": wire}, aov_name=name)

    solid = builder.add("ShaderNodeEmission", {"Strength": 0}).outputs[0]
    clear = builder.add("ShaderNodeBsdfTransparent").outputs[0]
    for target, past in (("EEVEE", clear), ("CYCLES", _refracting(builder, ior, clear))):
        surface = builder.add("ShaderNodeMixShader", {0: skipped, 1: solid, 2: past})
        builder.add("ShaderNodeOutputMaterial", {"Surface": surface.outputs[0]}, target=target)
    arrange(builder.tree)
    return material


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
    way = _unless_zero(builder, bent, builder.vector_math("REFLECT", ahead, hit["Normal"]))
    # A ray that starts on an edge would meet the face beside it.
    gap = builder.math("MULTIPLY_ADD", builder.vector_math("LENGTH", hit["Position"]), 4e-6, 2e-5)
    start = builder.vector_math("MULTIPLY_ADD", way, gap, hit["Position"])
    wires = {"Position": start, "Direction": way}
    portal = builder.add("ShaderNodeBsdfRayPortal", wires).outputs[0]
    is_straight = builder.math("COMPARE", ior, 1, 1e-3)
    return builder.add("ShaderNodeMixShader", {0: is_straight, 1: portal, 2: clear}).outputs[0]


def _attribute(
    builder: TreeBuilder, name: str, output: str = "Vector", of: str = "GEOMETRY"
) -> Wire:
    node = builder.add("ShaderNodeAttribute", attribute_type=of, attribute_name=name)
    return node.outputs[output]


def _clump(builder: TreeBuilder) -> tuple[Wire, Wire]:
    """Whether this is one card of many, and where the ray passes their middle.

    That is the same whichever card is hit, so marks run unbroken across them all.
    """
    own, instance = (_attribute(builder, RP_CLUMP, of=kind) for kind in ("GEOMETRY", "INSTANCER"))
    local = builder.vector_math("ADD", own, instance)
    spaces = {"vector_type": "POINT", "convert_from": "OBJECT", "convert_to": "WORLD"}
    middle = builder.add("ShaderNodeVectorTransform", {0: local}, **spaces).outputs[0]
    hit = builder.add("ShaderNodeNewGeometry").outputs
    out = builder.vector_math("SUBTRACT", hit["Position"], middle)
    across = builder.vector_math(
        "SUBTRACT", out, builder.vector_math("PROJECT", out, hit["Incoming"])
    )
    return builder.math("GREATER_THAN", builder.vector_math("LENGTH", local), 0), across


def _within_oval(builder: TreeBuilder) -> Wire:
    """The layer cannot see a card's mask, and this is the nearest plain shape to a dab's."""
    uv = builder.add("ShaderNodeTexCoord").outputs["UV"]
    off_centre = builder.vector_math("SUBTRACT", uv, OVAL_CENTRE)
    return builder.math("LESS_THAN", builder.vector_math("LENGTH", off_centre), OVAL_RADIUS)


def _undeformed(builder: TreeBuilder) -> Wire:
    """Generated coordinates follow skinning, but run from 0 to 1 over the texture space."""
    generated = builder.add("ShaderNodeTexCoord").outputs["Generated"]
    size, middle = (_attribute(builder, f"texspace_{n}", of="OBJECT") for n in ("size", "location"))
    signed = builder.vector_math("MULTIPLY_ADD", generated, (2, 2, 2), (-1, -1, -1))
    return builder.vector_math("MULTIPLY_ADD", signed, size, middle)


def _stretch(builder: TreeBuilder) -> Wire:
    """The object's scale along each axis over their mean, so that growing evenly moves nothing."""
    scales = []
    for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)):
        turned = builder.add(
            "ShaderNodeVectorTransform", {0: axis}, convert_from="OBJECT", convert_to="WORLD"
        )
        scales.append(builder.vector_math("LENGTH", turned.outputs[0]))
    scale = builder.add("ShaderNodeCombineXYZ", dict(enumerate(scales))).outputs[0]
    return builder.vector_math(
        "DIVIDE", scale, builder.vector_math("DOT_PRODUCT", scale, [1 / 3] * 3)
    )


def _unless_zero(builder: TreeBuilder, wanted: Wire, otherwise: Wire) -> Wire:
    """An attribute that is missing reads as zero."""
    present = builder.math("GREATER_THAN", builder.vector_math("LENGTH", wanted), 0)
    return _chosen(builder, present, otherwise, wanted)


def _chosen(builder: TreeBuilder, choice: Wire, off: Wire, on: Wire) -> Wire:
    return builder.add("ShaderNodeMix", {0: choice, 4: off, 5: on}, data_type="VECTOR").outputs[1]
