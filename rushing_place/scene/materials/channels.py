"""Finding a surface's colour, alpha and normal in any shader, as wires in its own tree.

This adds nodes and copies groups, so it is only ever given a copy of a material.
"""

from collections.abc import Iterable

import bpy
from bpy.types import Node, NodeSocket, NodeTree

from ...blender.keyframes import all_curves, unshare_actions
from ...blender.links import source_of
from ...blender.names import RP_MATERIAL_PART
from ...blender.tree_builder import TreeBuilder, Wire
from ..library import key_of

Channels = dict[str, Wire]

PLAIN: Channels = {
    "Base Colour": (0.8, 0.8, 0.8),
    "Alpha": 1.0,
    "Normal": None,
    "Roughness": 0.6,
    "Metallic": 0.0,
    "Emission": (0.0, 0.0, 0.0),
}
"""Every channel, with its value for a shader that has no such input."""

_KINDS = {"Base Colour": "RGBA", "Emission": "RGBA", "Normal": "VECTOR"}
_SOCKETS = {"RGBA": "NodeSocketColor", "VECTOR": "NodeSocketVector", "FLOAT": "NodeSocketFloat"}
_MIX_SOCKETS = {"FLOAT": (2, 3, 0), "VECTOR": (4, 5, 1), "RGBA": (6, 7, 2)}
_NAMES = {"Color": "Base Colour", "Base Color": "Base Colour"} | {name: name for name in PLAIN}
_LAYERS = {"EMISSION", "BSDF_GLOSSY", "BSDF_TRANSLUCENT", "BSDF_SHEEN"}
_BLACK = (0.0, 0.0, 0.0)
_CLEAR_GLASS = 0.85
"""The share of what lies behind smooth glass that shows. The rest keeps the glass visible."""


def channels_of(socket: NodeSocket, callers: tuple[Node, ...] = ()) -> Channels:
    """The channels of the shader linked to this input. `callers` are the group nodes around it."""
    if not (source := source_of(socket)):
        return {}
    node, builder = source.node, TreeBuilder(socket.id_data)
    if node.mute or node.type == "REROUTE":
        passed = [link.from_socket for link in node.internal_links if link.to_socket == source]
        return channels_of((passed or node.inputs)[0], callers) if node.inputs else {}
    if source.type != "SHADER":
        return {"Base Colour": source}
    match node.type:
        case "MIX_SHADER":
            sides = (channels_of(each, callers) for each in node.inputs[1:])
            return _mixed(builder, wire_of(node.inputs[0]), *sides)
        case "ADD_SHADER":
            return _added(node, *(channels_of(each, callers) for each in node.inputs))
        case "GROUP" if node.node_tree and not key_of(node.node_tree):
            return _out_of_group(node, source.identifier, callers)
        case "GROUP_INPUT" if callers:
            return _into_group(node, source.identifier, callers)
        case "BSDF_TRANSPARENT":
            return {"Alpha": 0.0}
    return node_channels(node)


def node_channels(node: Node) -> Channels:
    """The channels among a shader node's own inputs."""
    found = {
        _NAMES[each.name]: wire_of(each)
        for each in node.inputs
        if each.name in _NAMES and each.enabled and (each.name != "Normal" or source_of(each))
    }
    if node.type == "BSDF_METALLIC":
        found["Metallic"] = 1.0
    if node.type == "BSDF_DIFFUSE":
        found["Roughness"] = 1.0
    if node.type == "BSDF_PRINCIPLED":
        colour, strength = (wire_of(node.inputs[f"Emission {n}"]) for n in ("Color", "Strength"))
        found["Emission"] = _scaled(TreeBuilder(node.id_data), colour, strength)
    if node.type in {"BSDF_PRINCIPLED", "BSDF_GLASS", "BSDF_REFRACTION"}:
        found["Alpha"] = _as_glass(node, found)
    if node.type == "EMISSION":
        # Up to 1 it is an unlit colour. Beyond that it is a lamp, and must still shine.
        builder, strength = TreeBuilder(node.id_data), wire_of(node.inputs["Strength"])
        shown: Wire
        excess: Wire
        if isinstance(strength, float):
            shown, excess = min(strength, 1.0), max(strength - 1, 0)
        else:
            shown = builder.math("MINIMUM", strength, 1)
            excess = builder.math("MAXIMUM", builder.math("SUBTRACT", strength, 1), 0)
        found["Emission"] = _scaled(builder, found["Base Colour"], excess)
        found["Base Colour"] = _scaled(builder, found["Base Colour"], shown)
    return found


def wire_of(socket: NodeSocket) -> Wire:
    """Its link or its value. An animated value moves to a node of its own, to be linked."""
    if source := source_of(socket):
        return source
    tree, value = socket.id_data, socket.default_value
    curves = all_curves(tree, socket.path_from_id("default_value"))
    if not curves or socket.type not in {"VALUE", "RGBA"}:
        return value if isinstance(value, float | int) else tuple(value)
    kind = "ShaderNodeValue" if socket.type == "VALUE" else "ShaderNodeRGB"
    held = TreeBuilder(tree).add(kind, label=socket.name).outputs[0]
    held.default_value = value
    for curve in curves:
        curve.data_path = held.path_from_id("default_value")
    tree.links.new(held, socket)
    return held


def copy_actions(tree: NodeTree) -> None:
    """A copied tree shares its actions with the original, whose curves must not change."""
    for action in unshare_actions(tree):
        action[RP_MATERIAL_PART] = True


def copy_group(node: Node) -> NodeTree:
    """Give a group node a copy of its group, which can be changed."""
    tree = node.node_tree = node.node_tree.copy()
    tree[RP_MATERIAL_PART], tree.use_fake_user = True, False
    copy_actions(tree)
    return tree


def drop_unused_copies() -> None:
    """Remove the groups and actions that were copied for materials which have gone."""
    while unused := [
        b
        for b in (*bpy.data.node_groups, *bpy.data.actions)
        if RP_MATERIAL_PART in b and not b.users
    ]:
        bpy.data.batch_remove(unused)


def _as_glass(node: Node, channels: Channels) -> Wire:
    """Stylised materials do not refract, so they show what lies behind glass by their alpha."""
    builder, alpha = TreeBuilder(node.id_data), channels.get("Alpha", 1.0)
    weight = node.inputs.get("Transmission Weight")
    if (clear := wire_of(weight) if weight else 1.0) == 0:
        return alpha

    def less(whole: Wire, share: Wire) -> Wire:
        if isinstance(whole, float) and isinstance(share, float):
            return whole * (1 - share)
        return builder.math("MULTIPLY", whole, builder.math("SUBTRACT", 1, share))

    for hiding in (channels.get("Metallic", 0.0), channels["Roughness"], 1 - _CLEAR_GLASS):
        clear = less(clear, hiding)
    return less(alpha, clear)


def _scaled(builder: TreeBuilder, colour: Wire, strength: Wire) -> Wire:
    if strength in (0, 1):
        return colour if strength else _BLACK
    if isinstance(colour, tuple):
        colour = colour[:3]
        if isinstance(strength, float):
            return tuple(part * strength for part in colour)
    node = builder.add("ShaderNodeVectorMath", {0: colour, 3: strength}, operation="SCALE")
    return node.outputs[0]


def _mixed(builder: TreeBuilder, share: Wire, first: Channels, second: Channels) -> Channels:
    mixed = {}
    for name in (name for name in PLAIN if name in first or name in second):
        # A transparent side has no colour to give, but a side with no alpha is solid.
        sides = [side for side in (first, second) if "Base Colour" in side or name == "Alpha"]
        wires = [side.get(name, PLAIN[name]) for side in sides or (first, second)]
        if wires[0] == wires[-1]:
            mixed[name] = wires[0]
            continue
        if None in wires:
            wires[wires.index(None)] = builder.add("ShaderNodeNewGeometry").outputs["Normal"]
        kind = _KINDS.get(name, "FLOAT")
        a, b, result = _MIX_SOCKETS[kind]
        node = builder.add("ShaderNodeMix", {0: share, a: wires[0], b: wires[1]}, data_type=kind)
        mixed[name] = node.outputs[result]
    return {name: wire for name, wire in mixed.items() if wire is not None}


def _added(node: Node, first: Channels, second: Channels) -> Channels:
    """What is added to a surface is a gloss, a translucency or a glow. Only a glow is kept."""
    sources = [source_of(each) for each in node.inputs]
    kinds = [source.node.type if source else "" for source in sources]
    if "Base Colour" not in first or (kinds[0] in _LAYERS and "Base Colour" in second):
        first, second, sources, kinds = second, first, sources[::-1], kinds[::-1]
    if kinds[1] != "EMISSION" or sources[1] is None:
        return first
    glow = map(wire_of, sources[1].node.inputs[:2])
    return first | {"Emission": _scaled(TreeBuilder(node.id_data), *glow)}


def _out_of_group(node: Node, identifier: str, callers: tuple[Node, ...]) -> Channels:
    tree = copy_group(node)
    ends = [each for each in tree.nodes if each.type == "GROUP_OUTPUT" and each.is_active_output]
    if not ends:
        return {}
    inside = channels_of(_identified(ends[0].inputs, identifier), (*callers, node))
    return _across(inside, tree, "OUTPUT", ends[0].inputs, node.outputs)


def _into_group(entry: Node, identifier: str, callers: tuple[Node, ...]) -> Channels:
    caller = callers[-1]
    outside = channels_of(_identified(caller.inputs, identifier), callers[:-1])
    return _across(outside, entry.id_data, "INPUT", caller.inputs, entry.outputs)


def _across(
    found: Channels,
    group: NodeTree,
    way: str,
    entrances: Iterable[NodeSocket],
    exits: Iterable[NodeSocket],
) -> Channels:
    """Pass the linked channels into or out of a group, through new sockets."""
    carried = dict(found)
    for name, wire in found.items():
        if isinstance(wire, NodeSocket):
            kind = _SOCKETS[_KINDS.get(name, "FLOAT")]
            made = group.interface.new_socket(name, in_out=way, socket_type=kind).identifier
            TreeBuilder(wire.id_data).feed(_identified(entrances, made), wire)
            carried[name] = _identified(exits, made)
    return carried


def _identified(sockets: Iterable[NodeSocket], identifier: str) -> NodeSocket:
    return next(socket for socket in sockets if socket.identifier == identifier)
