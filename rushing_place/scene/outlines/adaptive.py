"""Turning adaptive outlines white where what lies behind them is dark.

A material cannot see what is behind it, so hulls render black and mark their pixels in an AOV. One
compositor node, straight after the render and so before any look, then lights those pixels.
"""

from typing import Any

import bpy
from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.keyframes import all_curves
from ...blender.links import move_readers, relink, source_of
from ...blender.names import RP_ADAPTIVE_OUTLINES, RP_HAD_DEPTH, RP_HULL_ADAPTIVE, RP_ROLE
from ...blender.originals import ADAPTIVE_OUTLINES
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ..compositing import host_tree
from ..compositing.host_tree import shown_layer
from ..compositing.passes import release_passes
from ..compositing.scene_trees import all_trees
from ..look import has_look


def adaptive_nodes(scene: Scene) -> list[Node]:
    return [node for node in _marked_nodes(scene) if node.type == "GROUP"]


def keep_adaptive_node(scene: Scene, is_wanted: bool) -> None:
    """Nothing is touched if the scene is already so."""
    for node in adaptive_nodes(scene):
        _hold_depth(node)
    if is_wanted != bool(adaptive_nodes(scene)):
        (_add if is_wanted else _remove)(scene)


def is_as_made(node: Node) -> bool:
    """Whether making it again would lose nothing."""
    declared = node.node_tree.interface.items_tree
    return all(
        socket.default_value == declared[socket.name].default_value
        and not (socket.is_linked or all_curves(node.id_data, socket.path_from_id("default_value")))
        for socket in node.inputs
        if not socket.hide_value
    )


def _marked_nodes(scene: Scene) -> list[Node]:
    return [
        node for tree in all_trees(scene) for node in tree.nodes if RP_ADAPTIVE_OUTLINES in node
    ]


def _hold_depth(node: Node) -> None:
    source = source_of(node.inputs["Lines"])
    if source and source.node.type == "R_LAYERS":
        render = source.node
        layer = render.scene.view_layers[render.layer]
        originals.hold(layer, ADAPTIVE_OUTLINES, {"use_pass_z": True})
        if not node.pop(RP_HAD_DEPTH, True):
            originals.correct_original(layer, "use_pass_z", False)
        if not node.inputs["Depth"].is_linked:
            relink(render.outputs.get("Depth"), node.inputs["Depth"])


def _add(scene: Scene) -> None:
    if has_look(scene):
        tree = host_tree.unshared_tree(scene)
        originals.hold(scene, ADAPTIVE_OUTLINES, {"render.use_compositing": True})
    else:
        tree = host_tree.editable_tree(scene, ADAPTIVE_OUTLINES)
    for picture, render in _pictures(scene, tree):
        keep_aov(scene.view_layers[render.layer], RP_HULL_ADAPTIVE, True)
        node = TreeBuilder(tree).add(
            "CompositorNodeGroup", node_tree=_group(), label="Adaptive Outlines"
        )
        node[RP_ADAPTIVE_OUTLINES], node.location = (
            True,
            (render.location.x + 260, render.location.y + 200),
        )
        move_readers(picture, node.outputs[0])
        relink(picture, node.inputs["Image"])
        relink(render.outputs.get(RP_HULL_ADAPTIVE), node.inputs["Lines"])
        _hold_depth(node)


def _pictures(scene: Scene, tree: NodeTree) -> list[tuple[NodeSocket, Node]]:
    """Each socket by which the render enters the tree, and a node that has its passes."""
    renders = [node for node in tree.nodes if node.type == "R_LAYERS" and RP_ROLE not in node]
    found = [(node.outputs["Image"], node) for node in renders if node.scene == scene]
    found = [(picture, node) for picture, node in found if picture.is_linked]
    if not found and (picture := host_tree.entry_picture(tree)):
        x, y = picture.node.location
        render = TreeBuilder(tree).add("CompositorNodeRLayers", scene=scene, location=(x, y + 500))
        render.layer, render[RP_ADAPTIVE_OUTLINES] = shown_layer(scene).name, True
        found = [(picture, render)]
    return found


def _remove(scene: Scene) -> None:
    for tree in {node.id_data for node in _marked_nodes(scene)}:
        tree = host_tree.unshared_tree(scene, tree)
        for node in [each for each in tree.nodes if RP_ADAPTIVE_OUTLINES in each]:
            if node.type == "GROUP":
                move_readers(node.outputs[0], source_of(node.inputs["Image"]))
            tree.nodes.remove(node)
        host_tree.give_back(scene, tree)
    for layer in scene.view_layers:
        keep_aov(layer, RP_HULL_ADAPTIVE, False)
    release_passes(scene, ADAPTIVE_OUTLINES)
    originals.release(scene, ADAPTIVE_OUTLINES)


def _group() -> Any:
    groups: Any = bpy.data.node_groups
    if found := [each for each in groups if RP_ADAPTIVE_OUTLINES in each and each.library is None]:
        return found[0]
    tree = groups.new("RP Adaptive Outlines", "CompositorNodeTree")
    tree[RP_ADAPTIVE_OUTLINES], tree.description = (
        True,
        "White lines over dark, and black lines over light",
    )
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
    _wire(TreeBuilder(tree))
    return tree


def _wire(builder: TreeBuilder) -> None:
    given = builder.add("NodeGroupInput").outputs

    def blurred(value: Any) -> Any:
        return builder.add("CompositorNodeBlur", {"Image": value, "Size": given["Reach"]}).outputs[
            0
        ]

    # A line lies over its further side, which is hidden but shows just beyond it.
    nearness = builder.math("DIVIDE", 1, given["Depth"])
    is_behind = builder.math(
        "LESS_THAN", builder.math("MULTIPLY", nearness, 1.005), blurred(nearness)
    )
    alpha = builder.add("CompositorNodeSeparateColor", {0: given["Image"]}).outputs["Alpha"]
    is_bare = builder.math("MULTIPLY", builder.math("LESS_THAN", given["Lines"], 0.01), alpha)
    weight = builder.math("MULTIPLY", is_bare, builder.math("MAXIMUM", is_behind, 0.01))
    tone = builder.math("POWER", builder.math("MINIMUM", given["Image"], 1), 1 / 2.2)
    around = blurred(
        builder.math("MULTIPLY", builder.math("SUBTRACT", given["Split"], tone), weight)
    )
    lit = builder.math("MULTIPLY", builder.math("GREATER_THAN", around, 0), given["Lines"])
    white = builder.math("MULTIPLY", lit, given["White"])
    wires = {0: 1, 6: given["Image"], 7: white}
    added = builder.add("ShaderNodeMix", wires, data_type="RGBA", blend_type="ADD").outputs[2]
    builder.add("NodeGroupOutput", {0: added})
    arrange(builder.tree)
