"""Making the stylised copy of one material, and reading a preset back from it."""

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree, Scene

from ...blender import originals
from ...blender.inputs import declared, read_inputs, write_inputs
from ...blender.lengths import in_metres, scale_lengths
from ...blender.names import RP_OWN_SETTINGS, RP_PRESET, RP_PRESET_SUM, RP_SPARE
from ...blender.tree_builder import TreeBuilder, Wire
from ...errors import UserError
from ..library import key_of
from ..surfaces.opening import close_tree, open_tree
from ..surfaces.shading import styled_node
from .channels import PLAIN, Channels, channels_of, copy_actions, node_channels, wire_of
from .export_colours import drop_export_nodes, start_export_colour
from .presets import SETTINGS, MaterialPreset, as_held, read_setting
from .self_shading import light_fully

_FEATURE = "preset"
_BAKED = ("Use Baked", "Baked Light", "Baked Occlusion")
_NUMBERS = {"Alpha", "Roughness", "Metallic", "Use Baked", "Baked Occlusion"}
_COLUMN = 300


def styled_copy(
    source: Material | None, preset: MaterialPreset, colours: str = "", metre: float = 1
) -> Material:
    """A new material. With no source it is plain, or shows the colour attribute `colours`."""
    group = preset.checked_group()
    material = source.copy() if source else bpy.data.materials.new(preset.name)
    material.use_fake_user = False
    builder = TreeBuilder(material.node_tree)
    copy_actions(builder.tree)
    drop_export_nodes(builder.tree)
    opening = close_tree(builder.tree)
    outputs = [node for node in builder.tree.nodes if node.type == "OUTPUT_MATERIAL"]
    outputs = outputs or [builder.add("ShaderNodeOutputMaterial")]
    before = set(builder.tree.nodes)

    if not (earlier := styled_node(material)):
        light_fully(builder.tree)
    channels = _carried(earlier) if earlier else channels_of(_surface(builder.tree, outputs))
    if colours and not source:
        attribute = builder.add("ShaderNodeVertexColor", layer_name=colours)
        channels["Base Colour"] = attribute.outputs[0]
    node = builder.add("ShaderNodeGroup", node_tree=group, width=220, show_options=False)
    write_inputs(node, preset.values)
    scale_lengths(node, metre)
    _feed(builder, node, channels, preset)
    shader = next(socket for socket in node.outputs if socket.type == "SHADER")
    for output in outputs:
        builder.feed(output.inputs["Surface"], shader)

    _place(node, [each for each in builder.tree.nodes if each not in before], outputs)
    _drop_idle_shaders(builder.tree)
    if opening:
        open_tree(builder.tree, opening)
    _apply_settings(material, preset)
    material[RP_PRESET], material[RP_PRESET_SUM] = preset.name, preset.digest
    start_export_colour(material)
    return material


def preset_of(scene: Scene, material: Material, name: str) -> MaterialPreset:
    """Its values on this frame, less what belongs to the object: its colour, maps and bake."""
    if (node := styled_node(material)) is None:
        raise UserError(f"{material.name} is not a stylised material.")
    sockets = declared(node.node_tree)
    linked = {socket.identifier for socket in node.inputs if socket.is_linked}
    values = {
        key: value
        for key, value in read_inputs(node).items()
        if sockets[key].name not in (*PLAIN, *_BAKED) and sockets[key].identifier not in linked
    }
    values = in_metres(node.node_tree, values, scene)
    paths, older = originals.held_paths(material, _FEATURE), material.get(RP_OWN_SETTINGS, ())
    held = [name for name, (path, _) in SETTINGS.items() if path in paths or name in older]
    settings = {name: read_setting(material, name) for name in held}
    return MaterialPreset(
        name, node.node_tree.description, key_of(node.node_tree), values, settings
    )


def _surface(tree: NodeTree, outputs: list[Node]) -> NodeSocket:
    engine = "CYCLES" if bpy.context.scene.render.engine == "CYCLES" else "EEVEE"
    return (tree.get_output_node(engine) or outputs[0]).inputs["Surface"]


def _carried(earlier: Node) -> Channels:
    """The channels of a material that is stylised already: on its node, and on its spare nodes."""
    channels: Channels = {}
    for spare in [node for node in earlier.id_data.nodes if RP_SPARE in node]:
        channels[spare[RP_SPARE]] = wire_of(spare.inputs[0])
        spare.id_data.nodes.remove(spare)
    baked = {name: wire_of(earlier.inputs[name]) for name in _BAKED if name in earlier.inputs}
    return node_channels(earlier) | baked | channels


def _feed(builder: TreeBuilder, node: Node, channels: Channels, preset: MaterialPreset) -> None:
    fixed = {declared(node.node_tree)[key].name for key in preset.values}
    for name, wire in channels.items():
        if name in node.inputs and name not in fixed:
            builder.feed(node.inputs[name], wire)
        else:
            _keep(builder, name, wire)


def _keep(builder: TreeBuilder, name: str, wire: Wire) -> None:
    """Park a channel on a node that leads nowhere, for a later preset that has a use for it."""
    is_number = name in _NUMBERS
    spare = builder.add("ShaderNodeMath" if is_number else "ShaderNodeVectorMath")
    # First a plain value, which remains if the link is ever cut.
    builder.feed(spare.inputs[0], PLAIN.get(name) or (0.0 if is_number else (0, 0, 0)))
    builder.feed(spare.inputs[0], wire)
    spare.label, spare.hide, spare[RP_SPARE] = f"Own {name}", True, name


def _place(node: Node, added: list[Node], outputs: list[Node]) -> None:
    x, y = outputs[0].location_absolute
    for row, each in enumerate(each for each in added if each != node):
        each.location, each.hide = (x, y - 50 * row), True
    node.location = (x + _COLUMN * 0.7, y)
    for output in outputs:
        output.location.x += _COLUMN * 1.7


def _drop_idle_shaders(tree: NodeTree) -> None:
    """Remove unlinked shaders, whose edits would do nothing. The original material keeps them."""
    while idle := [
        node
        for node in tree.nodes
        if any(socket.type == "SHADER" for socket in node.outputs)
        and not any(socket.is_linked for socket in node.outputs)
    ]:
        for node in idle:
            tree.nodes.remove(node)


def _apply_settings(material: Material, preset: MaterialPreset) -> None:
    for name, first in material.pop(RP_OWN_SETTINGS, {}).items():
        path = SETTINGS[name][0]
        originals.adopt(material, _FEATURE, path, as_held(first), material.path_resolve(path))
    originals.release(material, _FEATURE, if_changed=True)
    wanted = {SETTINGS[name][0]: as_held(value) for name, value in preset.settings.items()}
    originals.hold(material, _FEATURE, wanted)
