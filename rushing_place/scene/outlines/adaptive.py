"""Turning adaptive outlines white where what lies behind them is dark.

A material cannot see what is behind it, so hulls render black and mark their pixels in an AOV. One
compositor node, straight after the render and so before any look, then lights those pixels.
"""

from typing import Any

import bpy

from ...backends.compositor.layout import arrange
from ...backends.compositor.sheet import Sheet
from .. import compositor_tree
from ..compositor_tree import ROLE, relink, source_of
from ..keyframes import all_curves
from ..look import has_look
from .aovs import keep_aov
from .names import ADAPTIVE_AOV

_MARK = "rp_adaptive_outlines"
_HAD_DEPTH = "rp_had_depth"


def adaptive_nodes(scene: Any) -> list[Any]:
    tree = scene.compositing_node_group
    return [node for node in tree.nodes if _MARK in node] if tree else []


def keep_adaptive_node(scene: Any, is_wanted: bool) -> None:
    """Nothing is touched if the scene is already so."""
    if is_wanted != bool(adaptive_nodes(scene)):
        (_add if is_wanted else _remove)(scene)
    # Removing a look can turn depth off.
    for node in adaptive_nodes(scene):
        if (render := _render_before(node)) and not render.scene.view_layers[
            render.layer
        ].use_pass_z:
            render.scene.view_layers[render.layer].use_pass_z = True
            relink(render.outputs.get("Depth"), node.inputs["Depth"])


def is_as_made(node: Any) -> bool:
    """Whether making it again would lose nothing."""
    declared = node.node_tree.interface.items_tree
    return all(
        socket.default_value == declared[socket.name].default_value
        and not (socket.is_linked or all_curves(node.id_data, socket.path_from_id("default_value")))
        for socket in node.inputs
        if not socket.hide_value
    )


def _render_before(node: Any) -> Any:
    source = source_of(node.inputs["Lines"])
    return source.node if source and source.node.type == "R_LAYERS" else None


def _add(scene: Any) -> None:
    find_tree = compositor_tree.unshared_tree if has_look(scene) else compositor_tree.editable_tree
    tree = find_tree(scene)
    sheet = Sheet(tree)
    scene.render.use_compositing = True
    for render in [node for node in tree.nodes if node.type == "R_LAYERS" and ROLE not in node]:
        readers = [link.to_socket for link in render.outputs["Image"].links]
        if render.scene != scene or not readers:
            continue
        layer = scene.view_layers[render.layer]
        keep_aov(layer, ADAPTIVE_AOV, True)
        node = sheet.add("CompositorNodeGroup", node_tree=_group(), label="Adaptive Outlines")
        node[_MARK], node.location = True, (render.location.x + 260, render.location.y + 200)
        node[_HAD_DEPTH], layer.use_pass_z = layer.use_pass_z, True
        for name, output in (("Image", "Image"), ("Lines", ADAPTIVE_AOV), ("Depth", "Depth")):
            relink(render.outputs.get(output), node.inputs[name])
        for socket in readers:
            relink(node.outputs[0], socket)


def _remove(scene: Any) -> None:
    tree = compositor_tree.unshared_tree(scene)
    for node in adaptive_nodes(scene):
        for socket in [link.to_socket for link in node.outputs[0].links]:
            relink(source_of(node.inputs["Image"]), socket)
        if (render := _render_before(node)) and not has_look(scene):
            scene.view_layers[render.layer].use_pass_z = node[_HAD_DEPTH]
        tree.nodes.remove(node)
    for layer in scene.view_layers:
        keep_aov(layer, ADAPTIVE_AOV, False)
    if not has_look(scene):
        compositor_tree.give_back(scene)


def _group() -> Any:
    groups: Any = bpy.data.node_groups
    if found := [each for each in groups if _MARK in each and each.library is None]:
        return found[0]
    tree = groups.new("RP Adaptive Outlines", "CompositorNodeTree")
    tree[_MARK], tree.description = True, "White lines over dark, and black lines over light"
    new_socket = tree.interface.new_socket
    new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    new_socket("Image", socket_type="NodeSocketColor").hide_value = True
    for name in ("Lines", "Depth"):
        new_socket(name, socket_type="NodeSocketFloat").hide_value = True
    for name, default, most, tip in (
        ("Split", 0.45, 1, "Lines are white where the tone behind them is below this"),
        ("Reach", 16, 256, "How many pixels around a line count. Keep it above the width"),
        ("White", 1, 100, "The light that white lines give. AgX needs more than 1 to show white"),
    ):
        socket = new_socket(name, description=tip, socket_type="NodeSocketFloat")
        socket.default_value, socket.min_value, socket.max_value = default, 0, most
    _wire(Sheet(tree))
    return tree


def _wire(sheet: Sheet) -> None:
    given = sheet.add("NodeGroupInput").outputs

    def blurred(value: Any) -> Any:
        return sheet.add("CompositorNodeBlur", {"Image": value, "Size": given["Reach"]}).outputs[0]

    # A line lies over its further side, which is hidden but shows just beyond it.
    nearness = sheet.math("DIVIDE", 1, given["Depth"])
    is_behind = sheet.math("LESS_THAN", sheet.math("MULTIPLY", nearness, 1.005), blurred(nearness))
    alpha = sheet.add("CompositorNodeSeparateColor", {0: given["Image"]}).outputs["Alpha"]
    is_bare = sheet.math("MULTIPLY", sheet.math("LESS_THAN", given["Lines"], 0.01), alpha)
    weight = sheet.math("MULTIPLY", is_bare, sheet.math("MAXIMUM", is_behind, 0.01))
    tone = sheet.math("POWER", sheet.math("MINIMUM", given["Image"], 1), 1 / 2.2)
    around = blurred(sheet.math("MULTIPLY", sheet.math("SUBTRACT", given["Split"], tone), weight))
    lit = sheet.math("MULTIPLY", sheet.math("GREATER_THAN", around, 0), given["Lines"])
    white = sheet.math("MULTIPLY", lit, given["White"])
    wires = {0: 1, 6: given["Image"], 7: white}
    added = sheet.add("ShaderNodeMix", wires, data_type="RGBA", blend_type="ADD").outputs[2]
    sheet.add("NodeGroupOutput", {0: added})
    arrange(sheet.tree)
