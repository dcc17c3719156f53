"""The part of the override material that works out rest positions.

One is the point's place in its object before any deformation, stretched as the object is but not
moved, turned or resized with it.
"""

from collections.abc import Sequence

from ...backends.compositor.suppliers import FINE_GAIN
from ...blender.names import RP_CLUMP, RP_REST
from ...blender.tree_builder import TreeBuilder, Wire
from .rest_sources import BLENDERS_REST, OWN_PLACE

OVAL_CENTRE, OVAL_RADIUS = (0.5, 0.45, 0), 0.42
"""The place and size, in UVs, of the part of a card that its dab mostly fills."""


def local_place(builder: TreeBuilder, attributes: Sequence[str]) -> Wire:
    """From the least to the most trusted."""
    local = _undeformed(builder)
    if OWN_PLACE in attributes:  # Hair and points have no texture space.
        local = unless_zero(builder, local, builder.add("ShaderNodeTexCoord").outputs["Object"])
    for name in [each for each in (BLENDERS_REST, RP_REST) if each in attributes]:
        local = unless_zero(builder, attribute(builder, name), local)
    return local


def in_two_parts(builder: TreeBuilder, rest: Wire, is_clump: Wire) -> tuple[Wire, Wire]:
    """EEVEE stores half floats, so the first ten bits go in one pass and the rest in another."""
    size = builder.math("MAXIMUM", builder.vector_math("LENGTH", rest), 1 / 16)
    exponent = builder.math("CEIL", builder.math("LOGARITHM", size, 2))
    step = builder.math("POWER", 2, builder.math("SUBTRACT", exponent, 10))
    # Rounding a clump up makes its fine part negative, which tells the compositor what it is.
    raised = builder.math("MULTIPLY", step, is_clump)
    coarse = builder.vector_math("ADD", builder.vector_math("SNAP", rest, step), raised)
    fine = builder.vector_math("SUBTRACT", rest, coarse)
    fine = builder.vector_math("MULTIPLY", fine, [FINE_GAIN] * 3)
    # Cycles stores whole floats, and leaves out the nodes that it does not choose.
    in_cycles = is_cycles(builder)
    only_sign = builder.math("MULTIPLY", is_clump, -1e-9)
    return chosen(builder, in_cycles, coarse, rest), chosen(builder, in_cycles, fine, only_sign)


def is_cycles(builder: TreeBuilder) -> Wire:
    """It drops Shader to RGB, and takes the value that is typed under the link."""
    clear = builder.add("ShaderNodeBsdfTransparent").outputs[0]
    found = builder.math("GREATER_THAN", 1, 0.5)
    builder.feed(found.node.inputs[0], builder.add("ShaderNodeShaderToRGB", {0: clear}).outputs[1])
    return found


def attribute(
    builder: TreeBuilder, name: str, output: str = "Vector", of: str = "GEOMETRY"
) -> Wire:
    node = builder.add("ShaderNodeAttribute", attribute_type=of, attribute_name=name)
    return node.outputs[output]


def clump(builder: TreeBuilder) -> tuple[Wire, Wire]:
    """Whether this is one card of many, and where the ray passes their middle.

    That is the same whichever card is hit, so marks run unbroken across them all.
    """
    own, instance = (attribute(builder, RP_CLUMP, of=kind) for kind in ("GEOMETRY", "INSTANCER"))
    local = builder.vector_math("ADD", own, instance)
    spaces = {"vector_type": "POINT", "convert_from": "OBJECT", "convert_to": "WORLD"}
    middle = builder.add("ShaderNodeVectorTransform", {0: local}, **spaces).outputs[0]
    hit = builder.add("ShaderNodeNewGeometry").outputs
    out = builder.vector_math("SUBTRACT", hit["Position"], middle)
    across = builder.vector_math(
        "SUBTRACT", out, builder.vector_math("PROJECT", out, hit["Incoming"])
    )
    is_card = builder.math("GREATER_THAN", builder.vector_math("LENGTH", local), 0)
    place = _turned_to_face(builder, across, hit["Incoming"])
    return builder.math("MULTIPLY", is_card, _within_oval(builder)), place


def _turned_to_face(builder: TreeBuilder, across: Wire, back: Wire) -> Wire:
    """Turned about Z to face along Y, unless it is seen from high above or below.

    Marks lie along the axis that a surface faces most, so they would have a seam at 45 degrees.
    """
    right = builder.vector_math("NORMALIZE", builder.vector_math("CROSS_PRODUCT", (0, 0, 1), back))
    parts = {0: builder.vector_math("DOT_PRODUCT", across, right)}
    parts[2] = builder.vector_math("DOT_PRODUCT", across, (0, 0, 1))
    is_level = builder.math("COMPARE", builder.vector_math("DOT_PRODUCT", back, (0, 0, 1)), 0, 0.8)
    return chosen(builder, is_level, across, builder.add("ShaderNodeCombineXYZ", parts).outputs[0])


def _within_oval(builder: TreeBuilder) -> Wire:
    """The layer cannot see a card's mask, and this is the nearest plain shape to a dab's."""
    uv = builder.add("ShaderNodeTexCoord").outputs["UV"]
    off_centre = builder.vector_math("SUBTRACT", uv, OVAL_CENTRE)
    return builder.math("LESS_THAN", builder.vector_math("LENGTH", off_centre), OVAL_RADIUS)


def _undeformed(builder: TreeBuilder) -> Wire:
    """Generated coordinates follow skinning, but run from 0 to 1 over the texture space."""
    generated = builder.add("ShaderNodeTexCoord").outputs["Generated"]
    size, middle = (attribute(builder, f"texspace_{n}", of="OBJECT") for n in ("size", "location"))
    signed = builder.vector_math("MULTIPLY_ADD", generated, (2, 2, 2), (-1, -1, -1))
    return builder.vector_math("MULTIPLY_ADD", signed, size, middle)


def stretched(builder: TreeBuilder, local: Wire, share: Wire) -> Wire:
    """By the object's scale on each axis over their mean, so that even growth moves nothing."""
    scales = []
    for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)):
        turned = builder.add(
            "ShaderNodeVectorTransform", {0: axis}, convert_from="OBJECT", convert_to="WORLD"
        )
        scales.append(builder.vector_math("LENGTH", turned.outputs[0]))
    scale = builder.add("ShaderNodeCombineXYZ", dict(enumerate(scales))).outputs[0]
    share = builder.math("DIVIDE", share, builder.vector_math("DOT_PRODUCT", scale, [1 / 3] * 3))
    given = {0: builder.vector_math("MULTIPLY", local, scale), "Scale": share}
    return builder.add("ShaderNodeVectorMath", given, operation="SCALE").outputs[0]


def unless_zero(builder: TreeBuilder, wanted: Wire, otherwise: Wire) -> Wire:
    """An attribute that is missing reads as zero."""
    present = builder.math("GREATER_THAN", builder.vector_math("LENGTH", wanted), 0)
    return chosen(builder, present, otherwise, wanted)


def chosen(builder: TreeBuilder, choice: Wire, off: Wire, on: Wire) -> Wire:
    return builder.add("ShaderNodeMix", {0: choice, 4: off, 5: on}, data_type="VECTOR").outputs[1]
