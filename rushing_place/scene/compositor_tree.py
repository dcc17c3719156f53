"""The scene's compositor tree: making room for a look in it, and giving it back."""

from typing import Any

import bpy

from ..backends.compositor.sheet import Sheet
from ..backends.compositor.sockets import ROLE
from .keyframes import keyed_curves

REPLAYED = "rp_replayed"
"""A custom property on a tree that reads saved passes, and must not be given rendered ones."""

_MADE = "rp_made"  # on a tree made for the look: the names of the nodes that it began with
_WRAPPED = "rp_wrapped"  # and the user's own tree, if that was shared or linked


def with_role(tree: Any, role: str) -> Any:
    return next((node for node in tree.nodes if node.get(ROLE) == role), None) if tree else None


def source_of(socket: Any) -> Any:
    return next((link.from_socket for link in socket.links if not link.is_muted), None)


def relink(source: Any, socket: Any) -> None:
    """Feed a socket from a source, or from nothing. If it is already, the tree is not touched."""
    if source is None and socket.links:
        socket.id_data.links.remove(socket.links[0])
    elif source is not None and source_of(socket) != source:
        socket.id_data.links.new(source, socket)


def output_node(tree: Any) -> Any:
    outputs = [node for node in tree.nodes if node.bl_idname == "NodeGroupOutput"]
    return next((node for node in outputs if node.is_active_output), None)


def gives_picture(tree: Any) -> bool:
    output = output_node(tree)
    return bool(output and output.inputs[0].type == "RGBA" and source_of(output.inputs[0]))


def editable_tree(scene: Any) -> Any:
    """A tree that gives the picture the scene renders now, and that only this scene uses.

    A tree that is linked, shared, switched off or unfinished is left untouched inside a new one.
    """
    theirs = scene.compositing_node_group
    in_use = theirs is not None and scene.render.use_compositing
    if in_use and gives_picture(theirs) and not _is_shared(theirs):
        return theirs

    tree: Any = bpy.data.node_groups.new(f"{scene.name} Compositor", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    sheet = Sheet(tree)
    layers = picture = sheet.add("CompositorNodeRLayers", scene=scene, location=(-600, 0))
    layers.layer = shown_layer(scene).name
    if in_use:
        nested = sheet.add("CompositorNodeGroup", node_tree=theirs, location=(-250, 0))
        if nested.inputs:
            sheet.feed(nested.inputs[0], layers.outputs["Image"])
        picture = nested if gives_picture(theirs) else layers
    sheet.add("NodeGroupOutput", {0: picture.outputs[0]})
    tree[_MADE] = [node.name for node in tree.nodes]
    if theirs:
        tree[_WRAPPED] = theirs
    scene.compositing_node_group = tree
    return tree


def unshared_tree(scene: Any) -> Any:
    """The tree that holds the look, copied first if a copy of the scene still shares it."""
    tree = scene.compositing_node_group
    if _is_shared(tree):
        sharing = [other for other in bpy.data.scenes if other.compositing_node_group == tree]
        tree = scene.compositing_node_group = tree.copy()
        if tree.animation_data and tree.animation_data.action:
            tree.animation_data.action = tree.animation_data.action.copy()
        for node in tree.nodes:
            if node.bl_idname == "CompositorNodeRLayers" and node.scene in sharing:
                layer, node.scene = node.layer, scene
                node.layer = layer if layer in scene.view_layers else node.layer
    return tree


def give_back(scene: Any) -> None:
    """Once the look's nodes are gone, drop a tree made for it, unless the user has added to it."""
    tree = scene.compositing_node_group
    animation = tree.animation_data
    if animation and animation.action and not keyed_curves(tree):
        action, animation.action = animation.action, None
        if action.users == 0:
            bpy.data.actions.remove(action)
    if animation and not (animation.action or animation.drivers or animation.nla_tracks):
        tree.animation_data_clear()

    made, theirs = list(tree.get(_MADE, ())), tree.get(_WRAPPED)
    tree.pop(_MADE, None)
    tree.pop(_WRAPPED, None)
    if made and all(node.name in made for node in tree.nodes):
        scene.compositing_node_group = theirs
        bpy.data.node_groups.remove(tree)


def shown_layer(scene: Any) -> Any:
    """The view layer whose passes belong to the picture: the first that the compositor reads."""
    tree = scene.compositing_node_group
    output = output_node(tree) if tree and scene.render.use_compositing else None
    upstream = [output] if output else []
    for node in upstream:
        if node.bl_idname == "CompositorNodeRLayers" and node.scene == scene and ROLE not in node:
            return scene.view_layers[node.layer]
        feeding = [link.from_node for socket in node.inputs for link in socket.links]
        if getattr(node, "node_tree", None) and ROLE not in node:
            feeding.append(output_node(node.node_tree))
        upstream.extend(each for each in dict.fromkeys(feeding) if each and each not in upstream)
    return next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0])


def _is_shared(tree: Any) -> bool:
    return bool(tree.library or tree.override_library) or tree.users - tree.use_fake_user > 1
