"""Giving a recipe what it needs to know of one caster, as fields of geometry nodes."""

from contextlib import suppress
from typing import NamedTuple

from bpy.types import ID, Mesh, NodeSocket, Object

from ...blender.drivers import Read, drive, property_path
from ...blender.keyframes import all_curves
from ...blender.tree_builder import TreeBuilder, Wire
from .recipes import Feed

_WORD = 0xFFFFFFFF


class Supply(NamedTuple):
    """A feed for one object. Objects that are alike have equal ones."""

    feed: Feed
    parts: tuple[float | Read, ...] = ()


def supply(feed: Feed, caster: Object, *, is_marked: bool) -> Supply:
    """`is_marked` is False if the marks are on another object."""
    mesh = caster.data if isinstance(caster.data, Mesh) else None
    match feed.kind:
        case "colour":
            return Supply(
                Feed("attribute", mesh.color_attributes.default_color_name if mesh else "")
            )
        case "property":
            return Supply(Feed("property"), _parts(feed, caster))
        case "random":
            return Supply(Feed("property"), (_random(caster.name),) * 3 + (1,))
        case "generated" if hasattr(caster.data, "texspace_size"):
            return Supply(feed, (*caster.data.texspace_location[:], *caster.data.texspace_size[:]))
        case "location" | "world_normal" if not is_marked:
            return Supply(feed._replace(block=caster))
    return Supply(feed)


def field_of(builder: TreeBuilder, supplied: Supply) -> Wire:
    feed, parts = supplied
    if feed.kind == "attribute":
        kind = "GeometryNodeInputNamedAttribute"
        return builder.add(kind, {"Name": feed.name}, data_type="FLOAT_COLOR").outputs[0]
    if feed.kind == "property":
        node = builder.add("FunctionNodeCombineColor")
        for socket, part in zip(node.inputs, parts, strict=True):
            if isinstance(part, Read):
                drive(socket, "default_value", -1, "value", value=part)
            else:
                socket.default_value = part
        return node.outputs[0]
    if feed.kind in ("position", "generated"):
        place = builder.add("GeometryNodeInputPosition").outputs[0]
        if not parts:
            return place
        numbers = [each for each in parts if not isinstance(each, Read)]
        across = builder.vector_math("SUBTRACT", place, numbers[:3])
        halved = [0.5 / (each or 1) for each in numbers[3:]]
        return builder.vector_math("MULTIPLY_ADD", across, halved, (0.5,) * 3)
    return _placed(builder, feed)


def _placed(builder: TreeBuilder, feed: Feed) -> NodeSocket:
    if feed.kind == "normal":
        return builder.add("GeometryNodeInputNormal").outputs[0]
    obj = feed.block or builder.add("GeometryNodeSelfObject").outputs[0]
    info = builder.add("GeometryNodeObjectInfo", {0: obj}).outputs
    if feed.kind == "location":
        return info["Location"]
    inverse = builder.add("FunctionNodeInvertMatrix", {0: info["Transform"]}).outputs[0]
    if feed.kind == "world_normal":
        turn = builder.add("FunctionNodeTransposeMatrix", {0: inverse}).outputs[0]
        normal = builder.add("GeometryNodeInputNormal").outputs["True Normal"]
        return builder.add("FunctionNodeTransformDirection", {0: normal, 1: turn}).outputs[0]
    kind = "FunctionNodeTransformPoint" if feed.part == 3 else "FunctionNodeTransformDirection"
    return builder.add(kind, {0: [axis == feed.part for axis in range(3)], 1: inverse}).outputs[0]


def _parts(feed: Feed, caster: Object) -> tuple[float | Read, ...]:
    """Red, green, blue and alpha, found as the Attribute node finds an object's."""
    blocks: list[ID] = [feed.block] if feed.block else [caster, caster.data]
    for block in filter(None, blocks):
        for path in (property_path(feed.name), feed.name):
            with suppress(ValueError, TypeError):
                value = block.path_resolve(path)
                is_array = hasattr(value, "__len__")
                parts: list[float | Read] = [*map(float, value if is_array else [value] * 3)]
                if feed.block or all_curves(block, path):
                    parts = [Read(block, path + f"[{i}]" * is_array) for i in range(len(parts))]
                return (*parts, *(0, 0, 0, 1)[len(parts) :])[:4]
    return 0, 0, 0, 0


def _random(name: str) -> float:
    """Object Info's: Jenkins's hash of a number that is made of the name."""
    key = 0
    for byte in name.encode():
        key = (key * 37 + byte) & _WORD
    seed = 0xDEADBEEF + (2 << 2) + 13
    words = [seed, (seed + key) & _WORD, seed]
    for turn, bits in enumerate((14, 11, 25, 16, 4, 14, 24)):
        last = words[(turn + 2) % 3]
        turned = last << bits | last >> (32 - bits)
        words[turn % 3] = ((words[turn % 3] ^ last) - turned) & _WORD
    return words[0] / _WORD
