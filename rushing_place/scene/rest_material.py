"""The override material that tells where on its surface each pixel lies.

The answer is the point's place in its object before any deformation, stretched as the object is
but not moved, turned or resized with it. That needs nothing from the object or its materials.
"""

from typing import Any

import bpy

from ..backends.compositor.groups import KEY
from ..backends.compositor.layout import arrange
from ..backends.compositor.sheet import Sheet, Wire
from ..backends.compositor.suppliers import FINE_GAIN

COARSE, FINE = "rp_rest_coarse", "rp_rest_fine"
OVAL_CENTRE, OVAL_RADIUS = (0.5, 0.45, 0), 0.42
"""The place and size, in UVs, of the part of a card that its dab mostly fills."""
_KEY = "rest_material"


def rest_material() -> Any:
    materials: Any = bpy.data.materials
    found = [each for each in materials if each.get(KEY) == _KEY and each.library is None]
    return found[0] if found else _build(materials.new(".RP Rest Position"))


def _build(material: Any) -> Any:
    material[KEY] = _KEY
    material.cycles.emission_sampling = "NONE"
    sheet = Sheet(material.node_tree)
    sheet.tree.nodes.clear()
    supplied = sheet.add("ShaderNodeAttribute", attribute_name="rp_rest").outputs["Vector"]
    local = _unless_zero(sheet, supplied, _undeformed(sheet))
    skipped = sheet.add("ShaderNodeAttribute", attribute_name="rp_skip").outputs["Fac"]
    is_clump, on_clump = _clump(sheet)
    is_clump = sheet.math("MULTIPLY", is_clump, _within_oval(sheet))
    skipped = sheet.math("MULTIPLY", skipped, sheet.math("SUBTRACT", 1, is_clump))
    # Cycles adds up the AOVs of every face that a ray passes through.
    scale = sheet.vector_math("MULTIPLY", _stretch(sheet), sheet.math("SUBTRACT", 1, skipped))
    rest = _chosen(sheet, is_clump, sheet.vector_math("MULTIPLY", local, scale), on_clump)

    # EEVEE stores half floats, so the first ten bits go in one pass and the rest in another.
    size = sheet.math("MAXIMUM", sheet.vector_math("LENGTH", rest), 1 / 16)
    exponent = sheet.math("CEIL", sheet.math("LOGARITHM", size, 2))
    step = sheet.math("POWER", 2, sheet.math("SUBTRACT", exponent, 10))
    # Rounding a clump up makes its fine part negative, which tells the compositor what it is.
    raised = sheet.math("MULTIPLY", step, is_clump)
    coarse = sheet.vector_math("ADD", sheet.vector_math("SNAP", rest, step), raised)
    fine = sheet.vector_math(
        "MULTIPLY", sheet.vector_math("SUBTRACT", rest, coarse), [FINE_GAIN] * 3
    )
    for name, wire in ((COARSE, coarse), (FINE, fine)):
        sheet.add("ShaderNodeOutputAOV", {"Color": wire}, aov_name=name)

    solid = sheet.add("ShaderNodeEmission", {"Strength": 0}).outputs[0]
    clear = sheet.add("ShaderNodeBsdfTransparent").outputs[0]
    surface = sheet.add("ShaderNodeMixShader", {0: skipped, 1: solid, 2: clear})
    sheet.add("ShaderNodeOutputMaterial", {"Surface": surface.outputs[0]})
    arrange(sheet.tree)
    return material


def _clump(sheet: Sheet) -> tuple[Wire, Wire]:
    """Whether this is one card of many, and where the ray passes their middle.

    That is the same whichever card is hit, so marks run unbroken across them all.
    """
    own, instance = (
        sheet.add("ShaderNodeAttribute", attribute_type=kind, attribute_name="rp_clump").outputs[1]
        for kind in ("GEOMETRY", "INSTANCER")
    )
    local = sheet.vector_math("ADD", own, instance)
    spaces = {"vector_type": "POINT", "convert_from": "OBJECT", "convert_to": "WORLD"}
    middle = sheet.add("ShaderNodeVectorTransform", {0: local}, **spaces).outputs[0]
    hit = sheet.add("ShaderNodeNewGeometry").outputs
    out = sheet.vector_math("SUBTRACT", hit["Position"], middle)
    across = sheet.vector_math("SUBTRACT", out, sheet.vector_math("PROJECT", out, hit["Incoming"]))
    return sheet.math("GREATER_THAN", sheet.vector_math("LENGTH", local), 0), across


def _within_oval(sheet: Sheet) -> Wire:
    """The layer cannot see a card's mask, and this is the nearest plain shape to a dab's."""
    uv = sheet.add("ShaderNodeTexCoord").outputs["UV"]
    off_centre = sheet.vector_math("SUBTRACT", uv, OVAL_CENTRE)
    return sheet.math("LESS_THAN", sheet.vector_math("LENGTH", off_centre), OVAL_RADIUS)


def _undeformed(sheet: Sheet) -> Wire:
    """Generated coordinates follow skinning, but run from 0 to 1 over the texture space."""
    generated = sheet.add("ShaderNodeTexCoord").outputs["Generated"]
    size, middle = (
        sheet.add("ShaderNodeAttribute", attribute_type="OBJECT", attribute_name=name).outputs[1]
        for name in ("texspace_size", "texspace_location")
    )
    signed = sheet.vector_math("MULTIPLY_ADD", generated, (2, 2, 2), (-1, -1, -1))
    return sheet.vector_math("MULTIPLY_ADD", signed, size, middle)


def _stretch(sheet: Sheet) -> Wire:
    """The object's scale along each axis over their mean, so that growing evenly moves nothing."""
    scales = []
    for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)):
        turned = sheet.add(
            "ShaderNodeVectorTransform", {0: axis}, convert_from="OBJECT", convert_to="WORLD"
        )
        scales.append(sheet.vector_math("LENGTH", turned.outputs[0]))
    scale = sheet.add("ShaderNodeCombineXYZ", dict(enumerate(scales))).outputs[0]
    return sheet.vector_math("DIVIDE", scale, sheet.vector_math("DOT_PRODUCT", scale, [1 / 3] * 3))


def _unless_zero(sheet: Sheet, wanted: Wire, otherwise: Wire) -> Wire:
    """An attribute that is missing reads as zero."""
    present = sheet.math("GREATER_THAN", sheet.vector_math("LENGTH", wanted), 0)
    return _chosen(sheet, present, otherwise, wanted)


def _chosen(sheet: Sheet, choice: Wire, off: Wire, on: Wire) -> Wire:
    return sheet.add("ShaderNodeMix", {0: choice, 4: off, 5: on}, data_type="VECTOR").outputs[1]
