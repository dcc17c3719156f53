"""Making a material that has one shader where a canvas is bare, and another where it is painted."""

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree

from ...blender.names import RP_KEY, RP_PAINTABLE, RP_SOURCE
from ...blender.tree_builder import TreeBuilder, Wire
from ..surfaces.records import is_mixed
from .copying import copy_to_group

_ENGINES = ("CYCLES", "EEVEE")
_PARTS = {"Surface": "Shader", "Volume": "Shader", "Displacement": "Vector"}
_GAP = 260


def can_vanish(material: Material | None) -> bool:
    """Whether paint makes it appear or vanish."""
    return (
        material is not None and is_mixed(material) and material[RP_PAINTABLE]["mode"] != "MATERIAL"
    )


def mixed(source: Material | None, mask: NodeTree, mode: str, other: Material | None) -> Material:
    """A copy of `source`, or of Blender's grey, that turns into `other`, appears or vanishes."""
    material = source.copy() if source else bpy.data.materials.new("Material")
    material.name = f"{source.name if source else 'Material'} Paintable"
    material.pop(RP_KEY, None)
    material[RP_PAINTABLE] = {"mask": mask, "mode": mode} | ({"other": other} if other else {})
    if source:
        material[RP_SOURCE] = source
    material.use_transparent_shadow |= other is None or other.use_transparent_shadow
    if other and _displaces(other) and not _displaces(material):
        material.displacement_method = other.displacement_method

    builder = TreeBuilder(material.node_tree)
    nodes, before = builder.tree.nodes, set(builder.tree.nodes)
    own = {engine: _results(builder.tree, engine) for engine in _ENGINES}
    amount = builder.add("ShaderNodeGroup", node_tree=mask).outputs["Mask"]
    theirs = _add_other(builder, other) if other else _add_nothing(builder)
    if not other:
        _hide_aovs(builder, amount if mode == "REVEAL" else builder.math("SUBTRACT", 1, amount))
    is_same = all(side["CYCLES"] == side["EEVEE"] for side in (own, theirs))
    for engine in _ENGINES[:1] if is_same else _ENGINES:
        sides = (theirs[engine], own[engine]) if mode == "REVEAL" else (own[engine], theirs[engine])
        parts = [part for part in _PARTS if any(part in side for side in sides)]
        wires = {part: _mix(builder, part, amount, sides) for part in parts}
        if thickness := own[engine].get("Thickness"):
            wires["Thickness"] = thickness
        builder.add("ShaderNodeOutputMaterial", wires, target="ALL" if is_same else engine)

    _place([node for node in nodes if node not in before], list(before))
    for node in [node for node in before if node.type == "OUTPUT_MATERIAL"]:
        nodes.remove(node)
    return material


def mixed_like(model: Material, source: Material | None) -> Material:
    """A copy of `source` to which paint does what it does to `model`."""
    recipe = model[RP_PAINTABLE]
    return mixed(source, recipe["mask"], recipe["mode"], recipe.get("other"))


def _results(tree: NodeTree, engine: str) -> dict[str, NodeSocket]:
    """What feeds the output that this engine uses."""
    output = tree.get_output_node(engine)
    return {
        socket.name: link.from_socket
        for socket in (output.inputs if output else ())
        for link in socket.links
        if not link.is_muted
    }


def _displaces(material: Material) -> bool:
    return "Displacement" in _results(material.node_tree, "CYCLES")


def _add_nothing(builder: TreeBuilder) -> dict[str, dict[str, NodeSocket]]:
    clear = builder.add("ShaderNodeBsdfTransparent").outputs[0]
    return {engine: {"Surface": clear} for engine in _ENGINES}


def _hide_aovs(builder: TreeBuilder, shown: Wire) -> None:
    """Fade the AOVs with the surface, since Cycles writes them even where it is transparent."""
    for node in [node for node in builder.tree.nodes if node.type == "OUTPUT_AOV"]:
        for socket in node.inputs:
            wire = socket.links[0].from_socket if socket.links else socket.default_value
            if socket.type == "VALUE":
                builder.feed(socket, builder.math("MULTIPLY", wire, shown))
            else:
                builder.feed(socket, builder.vector_math("MULTIPLY", wire, shown))


def _add_other(builder: TreeBuilder, other: Material) -> dict[str, dict[str, NodeSocket]]:
    group = copy_to_group(other.node_tree, other.name)
    ends = {engine: _results(group, engine) for engine in _ENGINES}
    # Two nodes cannot write one AOV, so the object's own material keeps it.
    taken = {node.aov_name for node in builder.tree.nodes if node.type == "OUTPUT_AOV"}
    way_out = group.nodes.new("NodeGroupOutput")
    for node in list(group.nodes):
        if node.type == "OUTPUT_MATERIAL":
            way_out.location = node.location_absolute
        if node.type == "OUTPUT_MATERIAL" or getattr(node, "aov_name", None) in taken:
            group.nodes.remove(node)

    names: dict[NodeSocket, str] = {}
    for engine, results in ends.items():
        for part, wire in results.items():
            if part in _PARTS and wire not in names:
                names[wire] = f"{engine} {part}" if part in names.values() else part
                kind = f"NodeSocket{_PARTS[part]}"
                group.interface.new_socket(names[wire], in_out="OUTPUT", socket_type=kind)
                group.links.new(wire, way_out.inputs[names[wire]])
    outputs = builder.add("ShaderNodeGroup", node_tree=group).outputs
    return {
        engine: {part: outputs[names[wire]] for part, wire in results.items() if part in _PARTS}
        for engine, results in ends.items()
    }


def _mix(
    builder: TreeBuilder, part: str, amount: NodeSocket, sides: tuple[dict[str, NodeSocket], ...]
) -> NodeSocket:
    is_shader = _PARTS[part] == "Shader"
    places = zip((1, 2) if is_shader else (4, 5), sides, strict=True)
    wires = {0: amount} | {place: side[part] for place, side in places if part in side}
    if is_shader:
        return builder.add("ShaderNodeMixShader", wires).outputs[0]
    return builder.add("ShaderNodeMix", wires, data_type="VECTOR").outputs[1]


def _place(added: list[Node], others: list[Node]) -> None:
    """In three columns, to the right of the material's own nodes."""
    left = max((node.location_absolute.x for node in others), default=0)
    top = max((node.location_absolute.y for node in others), default=0)
    filled = [1, 0, 0]
    for node in added:
        column = {"MIX_SHADER": 1, "MIX": 1, "OUTPUT_MATERIAL": 2}.get(node.type, 0)
        node.location = left + (column + 1) * _GAP, top - filled[column] * _GAP * 0.7
        filled[column] += 1
