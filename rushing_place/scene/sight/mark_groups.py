"""The group of the modifier that marks an object's faces. Objects that are alike share one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import bpy
from bpy.types import Collection, Material, NodeSocket, NodeTree, Object

from ...blender.drivers import Read, drive
from ...blender.names import RP_FILLED, RP_KEY, RP_LINE_KIND, RP_LINE_TINT, RP_SHADOW_MASK
from ...blender.tree_builder import TreeBuilder, Wire, new_modifier_tree
from ...blender.tree_layout import arrange
from ..canvas.replacing import wait_for
from ..compositing.alpha_textures import Lookup
from ..library import key_of
from .feeds import Supply, field_of
from .openings import is_cut_away
from .reading import CLEAR, Cut, LineKind
from .recipes import feed_name
from .seals import digest_of, seal
from .small_copies import content_of, small_copy

KEY = "surface_marks"
_INSET = 0.15
"""Corners are read this far towards their face's middle, off the border of their UV island."""


class Mark(NamedTuple):
    """What to write on the faces of one slot, or of one material."""

    faces: int | Material
    shadow: int = 0
    shadow_uv: str = ""
    kind: LineKind = LineKind.SOLID
    cut: Cut | None = None
    tint: Lookup | tuple[float, ...] | None = None
    supplies: tuple[Supply, ...] = ()
    alpha: float = 0
    """With the shadow `CLEAR`."""


class Marks(NamedTuple):
    marks: tuple[Mark, ...]
    uv_map: str
    casts: bool | Object
    """Whether it casts a shadow or, if that is animated, the object itself."""
    collection: Collection | None
    """What it is an instance of."""
    is_deep: bool
    """Whether it reaches into instances."""

    @property
    def contents(self) -> list[str]:
        """Of the textures that it reads."""
        read = [each.cut.lookup for each in self.marks if each.cut]
        read += [each.tint for each in self.marks if isinstance(each.tint, Lookup)]
        return [*map(content_of, read)]


Build = Callable[[TreeBuilder, NodeSocket], NodeSocket]
"""It gets the group's input, and returns its geometry."""


class Groups:
    """Those that are made for this file alone."""

    def __init__(self) -> None:
        self._by_digest: dict[str, NodeTree] = {}
        for group in _own_groups():
            digest = (sealed := group.get(RP_FILLED, "")).partition(" ")[0]
            if sealed == seal(group, digest):
                self._by_digest.setdefault(digest, group)

    def marking(self, wanted: Marks) -> NodeTree:
        facts = wanted, wanted.contents
        return self.made("Surface Marks", facts, partial(_with_marks, wanted))

    def made(self, name: str, facts: object, build: Build, given: str = "Geometry") -> NodeTree:
        """`facts` are all that tells it from others of its name. It is built if it is missing."""
        if (digest := digest_of(name, facts)) not in self._by_digest:
            # Other digests hold its name, which so must change with what it holds.
            group = self._by_digest[digest] = _new_group(f".RP {name} {digest}", build, given)
            group[RP_FILLED] = seal(group, digest)
        return self._by_digest[digest]


def drop_unused_groups() -> None:
    while unused := [each for each in _own_groups() if not each.users]:
        bpy.data.batch_remove(unused)


def _own_groups() -> list[NodeTree]:
    return [each for each in bpy.data.node_groups if key_of(each) == KEY and each.is_editable]


def _new_group(name: str, build: Build, given: str) -> NodeTree:
    tree = new_modifier_tree(name, given)
    tree[RP_KEY] = f"nodes.{KEY}"
    tree.description = "Tells shadows and outlines what the materials show. It is kept for you"
    builder = TreeBuilder(tree)
    builder.add("NodeGroupOutput", {0: build(builder, builder.add("NodeGroupInput").outputs[0])})
    arrange(tree)
    return tree


def _with_marks(wanted: Marks, builder: TreeBuilder, given: NodeSocket) -> NodeSocket:
    geometry = given
    # Storing would reach into instanced objects, which have their own marks.
    if not wanted.is_deep:
        geometry = builder.add("GeometryNodeDeleteGeometry", {0: given}, domain="INSTANCE").outputs[
            0
        ]
    for mark in wanted.marks:
        geometry = _marked(builder, geometry, mark, wanted.uv_map)
    if wanted.casts is not True:
        is_off = builder.add("ShaderNodeValue", label="Casts No Shadow").outputs[0]
        is_off.default_value = 1
        if isinstance(wanted.casts, Object):
            drive(is_off, "default_value", -1, "1 - on", on=Read(wanted.casts, "visible_shadow"))
        geometry = _casting_none(builder, geometry, is_off)
    if not wanted.is_deep:
        instances = builder.add("GeometryNodeSeparateComponents", {0: given}).outputs["Instances"]
        join = builder.add("GeometryNodeJoinGeometry", {0: instances})
        builder.feed(join.inputs[0], geometry)
        geometry = join.outputs[0]
    wait_for(builder, wanted.collection)
    return geometry


def _casting_none(builder: TreeBuilder, geometry: NodeSocket, is_off: NodeSocket) -> NodeSocket:
    def cleared(part: NodeSocket, domain: str) -> NodeSocket:
        return stored(builder, part, is_off, RP_SHADOW_MASK, (0, 0, CLEAR), domain=domain)

    # Storing on a mesh's points would blur the marks on its corners.
    whole = cleared(cleared(geometry, "CORNER"), "CURVE")
    join = builder.add("GeometryNodeJoinGeometry")
    for part in builder.add("GeometryNodeSeparateComponents", {0: whole}).outputs:
        builder.feed(join.inputs[0], cleared(part, "POINT") if part.name == "Point Cloud" else part)
    return join.outputs[0]


def _marked(builder: TreeBuilder, geometry: NodeSocket, mark: Mark, uv_map: str) -> NodeSocket:
    if isinstance(mark.faces, int):
        index = builder.add("GeometryNodeInputMaterialIndex").outputs[0]
        faces = builder.math("COMPARE", index, mark.faces, 0.5)
    else:
        faces = builder.add("GeometryNodeMaterialSelection", {0: mark.faces}).outputs[0]
    if mark.shadow:
        is_even = mark.shadow == CLEAR
        place = (mark.alpha, 0, 0) if is_even else _uv(builder, mark.shadow_uv or uv_map)
        mask = builder.vector_math("ADD", place, (0, 0, mark.shadow))
        geometry = stored(builder, geometry, faces, RP_SHADOW_MASK, mask)
    for number, each in enumerate(mark.supplies):
        field = field_of(builder, each)
        geometry = stored(builder, geometry, faces, feed_name(number), field, "FLOAT_COLOR")
    if mark.kind or mark.cut:
        kind: Wire = int(mark.kind)
        if mark.cut:
            # On a face this is the share of its corners, and of its middle, that are cut away.
            corners, middle = (
                is_cut_away(builder, _texel(builder, mark.cut.lookup, uv_map, inset), mark.cut)
                for inset in (_INSET, 1)
            )
            share = _on(builder, "CORNER", builder.math("ADD", corners, middle))
            gone = builder.math("MULTIPLY", builder.math("GREATER_THAN", share, 0), LineKind.NONE)
            kind = builder.math("MAXIMUM", gone, kind)
        geometry = stored(builder, geometry, faces, RP_LINE_KIND, kind, "INT", "FACE")
    if mark.tint:
        tint = mark.tint
        colour = _texel(builder, tint, uv_map, 1) if isinstance(tint, Lookup) else tint
        geometry = stored(builder, geometry, faces, RP_LINE_TINT, colour, domain="FACE")
    return geometry


def _uv(builder: TreeBuilder, name: str) -> NodeSocket:
    kind = "GeometryNodeInputNamedAttribute"
    return builder.add(kind, {"Name": name}, data_type="FLOAT_VECTOR").outputs[0]


def _on(builder: TreeBuilder, domain: str, wire: Wire, kind: str = "FLOAT") -> NodeSocket:
    node = builder.add("GeometryNodeFieldOnDomain", {0: wire}, domain=domain, data_type=kind)
    return node.outputs[0]


def _texel(builder: TreeBuilder, lookup: Lookup, uv_map: str, inset: float) -> NodeSocket:
    own = _uv(builder, lookup.uv_map or uv_map)
    wires: dict[int, Wire] = {0: inset, 4: own, 5: _on(builder, "FACE", own, "FLOAT_VECTOR")}
    place = builder.add("ShaderNodeMix", wires, data_type="VECTOR").outputs[1]
    given: dict[str, Wire] = {"Image": small_copy(lookup), "Vector": place}
    node = builder.add("GeometryNodeImageTexture", given, extension=lookup.extension)
    return node.outputs[lookup.output]


def stored(
    builder: TreeBuilder,
    geometry: NodeSocket,
    selection: Wire,
    name: str,
    value: Wire,
    kind: str = "FLOAT_VECTOR",
    domain: str = "CORNER",
) -> NodeSocket:
    wires = {"Geometry": geometry, "Selection": selection, "Name": name, "Value": value}
    node = builder.add("GeometryNodeStoreNamedAttribute", wires, data_type=kind, domain=domain)
    return node.outputs[0]
