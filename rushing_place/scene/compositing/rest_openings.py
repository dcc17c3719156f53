"""The part of the override material that stands in for the alpha of the materials that it hides.

It holds a table of openings. Each object has its slots' numbers in that table, one bit of all the
slots in each of six floats.
"""

from collections.abc import Sequence
from functools import cache

from ...backends.compositor.openings import Kind
from ...blender.names import RP_MORE_SEE_THROUGH, RP_SEE_THROUGH
from ...blender.tree_builder import TreeBuilder, Wire
from .alpha_textures import Lookup
from .openings import Opening
from .rest_places import is_cycles

MOST_SLOTS = 24
"""The bits of a float. Later slots count as solid."""
MOST_OPENINGS = 63
MOST_TEXTURES = 10
"""Some graphics cards give a shader 16, of which EEVEE needs a few."""
_PROPERTIES = (RP_SEE_THROUGH, RP_MORE_SEE_THROUGH)


def packed(numbers: Sequence[int]) -> dict[str, list[float]]:
    """An object's properties, for the numbers of its slots. 0 is solid."""
    bits = [sum((n >> bit & 1) << slot for slot, n in enumerate(numbers)) for bit in range(6)]
    return dict(zip(_PROPERTIES, ([*map(float, bits[:3])], [*map(float, bits[3:])]), strict=True))


def kind_and_ior(builder: TreeBuilder, slot: Wire, table: Sequence[Opening]) -> tuple[Wire, Wire]:
    number = _number(builder, slot)

    @cache
    def level(lookup: Lookup) -> Wire:
        uv = builder.add("ShaderNodeUVMap", uv_map=lookup.uv_map).outputs[0]
        options = {name: getattr(lookup, name) for name in ("image", "extension", "interpolation")}
        return builder.add("ShaderNodeTexImage", {0: uv}, **options).outputs[lookup.output]

    def within(lookup: Lookup, ends: tuple[float, float]) -> Wire:
        low, high = ends[0] - 0.5 / 255, ends[1] + 0.5 / 255
        if low > high:
            return 0
        return builder.math("COMPARE", level(lookup), (low + high) / 2, (high - low) / 2)

    @cache
    def is_hidden_back() -> Wire:
        """Another scene may show the same objects in Cycles, which draws both sides."""
        is_back = builder.add("ShaderNodeNewGeometry").outputs["Backfacing"]
        return builder.math("GREATER_THAN", is_back, is_cycles(builder))

    kind: Wire = 0
    ior: Wire = 1
    for index, each in enumerate(table, 1):
        own: Wire = float(each.kind)
        if each.lookup:
            own = float(Kind.CLEAR)
            for ends, step in (
                (each.there_between, each.kind - Kind.CLEAR),
                (each.solid_between, each.solid_kind - each.kind),
            ):
                own = builder.math("MULTIPLY_ADD", within(each.lookup, ends), step, own)
        if each.is_culled:
            wires = {0: is_hidden_back(), 2: own, 3: float(Kind.CLEAR)}
            own = builder.add("ShaderNodeMix", wires).outputs[0]
        is_this = builder.math("COMPARE", number, index, 0.5)
        kind = builder.math("MULTIPLY_ADD", is_this, own, kind)
        if each.ior != 1:
            ior = builder.math("MULTIPLY_ADD", is_this, each.ior - 1, ior)
    return kind, ior


def _number(builder: TreeBuilder, slot: Wire) -> Wire:
    place = builder.math("ROUND", builder.math("POWER", 2, slot))
    number: Wire = 0
    for name, worth in zip(_PROPERTIES, ((1, 2, 4), (8, 16, 32)), strict=True):
        floats = builder.add("ShaderNodeAttribute", attribute_type="OBJECT", attribute_name=name)
        shifted = builder.vector_math("DIVIDE", floats.outputs["Vector"], place)
        bits = builder.vector_math("MODULO", builder.vector_math("FLOOR", shifted), (2, 2, 2))
        number = builder.math("ADD", number, builder.vector_math("DOT_PRODUCT", bits, worth))
    return number
