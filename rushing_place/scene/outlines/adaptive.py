"""Turning adaptive outlines white where what lies behind them is dark.

A material cannot see what is behind it, so hulls render black and mark their pixels in an AOV. One
compositor node, straight after the render and so before any look, then lights those pixels.
"""

import bpy
from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.keyframes import all_curves
from ...blender.links import move_readers, relink, source_of
from ...blender.names import (
    RP_ADAPTIVE_OUTLINES,
    RP_HAD_DEPTH,
    RP_HULL_ADAPTIVE,
    RP_KEY,
    RP_RELEASE,
    RP_ROLE,
    RP_VERSION,
)
from ...blender.tree_builder import TreeBuilder
from ..compositing import host_tree
from ..compositing.layers import shown_layer
from ..compositing.pass_switches import release_passes
from ..compositing.scene_trees import all_trees
from ..library import library_group
from ..look import has_look

_FEATURE = "adaptive_outlines"


def adaptive_nodes(scene: Scene) -> list[Node]:
    return [node for node in _marked_nodes(scene) if node.type == "GROUP"]


def keep_adaptive_node(scene: Scene, is_wanted: bool) -> None:
    """Add or remove the compositor node. Nothing is touched if it is already as wanted."""
    for node in adaptive_nodes(scene):
        _hold_depth(node)
    if is_wanted != bool(adaptive_nodes(scene)):
        (_add if is_wanted else _remove)(scene)


def stamp_older_groups() -> None:
    """Release 0.1.0 made this group outside the library. With a version, Update can reach it."""
    for group in bpy.data.node_groups:
        if RP_ADAPTIVE_OUTLINES in group and RP_KEY not in group and group.is_editable:
            group[RP_KEY], group[RP_VERSION] = "adaptive_outlines", "3ce14eedaad1"
            group[RP_RELEASE] = [0, 1, 0]


def is_as_made(node: Node) -> bool:
    """Whether its inputs are all at their defaults, so that making it again would lose nothing."""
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
        if not node.pop(RP_HAD_DEPTH, True):
            originals.adopt(layer, _FEATURE, "use_pass_z", False, True)
        originals.hold(layer, _FEATURE, {"use_pass_z": True})
        if not node.inputs["Depth"].is_linked:
            relink(render.outputs.get("Depth"), node.inputs["Depth"])


def _add(scene: Scene) -> None:
    if has_look(scene):
        tree = host_tree.unshared_tree(scene)
        originals.hold(scene, _FEATURE, {"render.use_compositing": True})
    else:
        tree = host_tree.editable_tree(scene, _FEATURE)
    for picture, render in _pictures(scene, tree):
        keep_aov(scene.view_layers[render.layer], RP_HULL_ADAPTIVE, True)
        node = TreeBuilder(tree).add(
            "CompositorNodeGroup",
            node_tree=library_group("adaptive_outlines"),
            label="Adaptive Outlines",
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
    release_passes(scene, _FEATURE)
    originals.release(scene, _FEATURE)
