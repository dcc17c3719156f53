"""Turning adaptive outlines white where the picture around them is dark.

A material cannot see what is behind it, so hulls render black and mark their pixels in an AOV. One
compositor node, straight after the render and so before any look, then lights those pixels.
"""

from typing import Any

import bpy

from ...backends.compositor.layout import arrange
from ...backends.compositor.sheet import Sheet
from .. import compositor_tree
from ..compositor_tree import ROLE, relink, source_of
from ..look import has_look
from .names import ADAPTIVE_AOV

_MARK = "rp_adaptive_outlines"
_REACH = 0.02  # of the frame's height: how far around a line the picture counts


def adaptive_nodes(scene: Any) -> list[Any]:
    tree = scene.compositing_node_group
    return [node for node in tree.nodes if _MARK in node] if tree else []


def keep_adaptive_node(scene: Any, is_wanted: bool) -> None:
    """Nothing is touched if the scene is already so."""
    if scene.library or is_wanted == bool(adaptive_nodes(scene)):
        return
    if is_wanted:
        _add(scene)
    else:
        _remove(scene)


def _add(scene: Any) -> None:
    find_tree = compositor_tree.unshared_tree if has_look(scene) else compositor_tree.editable_tree
    tree = find_tree(scene)
    sheet = Sheet(tree)
    scene.render.use_compositing = True
    for render in [node for node in tree.nodes if node.type == "R_LAYERS" and ROLE not in node]:
        readers = [link.to_socket for link in render.outputs["Image"].links]
        if render.scene != scene or not readers:
            continue
        aovs = scene.view_layers[render.layer].aovs
        if ADAPTIVE_AOV not in aovs:
            aov = aovs.add()
            aov.type, aov.name = "VALUE", ADAPTIVE_AOV
        node = sheet.add("CompositorNodeGroup", node_tree=_group(), label="Adaptive Outlines")
        node[_MARK], node.location = True, (render.location.x + 260, render.location.y + 200)
        relink(render.outputs["Image"], node.inputs["Image"])
        relink(render.outputs.get(ADAPTIVE_AOV), node.inputs["Lines"])
        for socket in readers:
            relink(node.outputs[0], socket)


def _remove(scene: Any) -> None:
    tree = compositor_tree.unshared_tree(scene)
    for node in adaptive_nodes(scene):
        for socket in [link.to_socket for link in node.outputs[0].links]:
            relink(source_of(node.inputs["Image"]), socket)
        tree.nodes.remove(node)
    for layer in scene.view_layers:
        if ADAPTIVE_AOV in layer.aovs:
            layer.aovs.remove(layer.aovs[ADAPTIVE_AOV])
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
    new_socket("Lines", socket_type="NodeSocketFloat").hide_value = True
    for name, default, most, tip in (
        ("Split", 0.45, 1, "Lines are white where the tone around them is below this"),
        ("White", 1, 100, "The light that white lines give. AgX needs more than 1 to show white"),
    ):
        socket = new_socket(name, description=tip, socket_type="NodeSocketFloat")
        socket.default_value, socket.min_value, socket.max_value = default, 0, most
    _wire(Sheet(tree))
    return tree


def _wire(sheet: Sheet) -> None:
    given = sheet.add("NodeGroupInput").outputs
    # Pixels that a line touches, and empty ones, say nothing of the tone around it.
    alpha = sheet.add("CompositorNodeSeparateColor", {0: given["Image"]}).outputs["Alpha"]
    weight = sheet.math("MULTIPLY", sheet.math("LESS_THAN", given["Lines"], 0.01), alpha)
    tone = sheet.math("POWER", sheet.math("MINIMUM", given["Image"], 1), 1 / 2.2)
    darkness = sheet.math("MULTIPLY", sheet.math("SUBTRACT", given["Split"], tone), weight)
    size = sheet.add("CompositorNodeImageInfo", {0: given["Image"]}).outputs["Dimensions"]
    height = sheet.add("ShaderNodeSeparateXYZ", {0: size}).outputs["Y"]
    reach = sheet.math("MAXIMUM", sheet.math("MULTIPLY", height, _REACH), 12)
    around = sheet.add("CompositorNodeBlur", {"Image": darkness, "Size": reach}).outputs[0]
    lit = sheet.math("MULTIPLY", sheet.math("GREATER_THAN", around, 0), given["Lines"])
    white = sheet.math("MULTIPLY", lit, given["White"])
    wires = {0: 1, 6: given["Image"], 7: white}
    added = sheet.add("ShaderNodeMix", wires, data_type="RGBA", blend_type="ADD").outputs[2]
    sheet.add("NodeGroupOutput", {0: added})
    arrange(sheet.tree)
