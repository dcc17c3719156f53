"""The compositor tree that holds our nodes: making room in it, and giving it back."""

from typing import TypeVar

import bpy
from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender import originals
from ...blender.keyframes import drop_empty_animation, unshare_actions
from ...blender.links import move_readers, output_node, source_of
from ...blender.names import RP_ADAPTIVE_OUTLINES, RP_MADE, RP_ROLE, RP_WRAPPED
from ...blender.tree_builder import TreeBuilder
from ...errors import UserError
from . import scene_trees
from .layers import shown_layer
from .scene_trees import HAS_STACK, all_trees, rendered_trees

Part = TypeVar("Part", Node, NodeTree)


def with_role(tree: NodeTree | None, role: str) -> Node | None:
    return next((node for node in tree.nodes if node.get(RP_ROLE) == role), None) if tree else None


def gives_picture(tree: NodeTree) -> bool:
    output = output_node(tree)
    return bool(output and output.inputs[0].type == "RGBA" and source_of(output.inputs[0]))


def find_look_tree(scene: Scene) -> NodeTree | None:
    """The tree that holds the scene's look, or that is ready for one."""
    trees = all_trees(scene)
    if HAS_STACK:
        with_look = [tree for tree in trees if any(RP_ROLE in node for node in tree.nodes)]
        trees = with_look or [tree for tree in trees if RP_MADE in tree]
    return trees[-1] if trees else None


def look_tree(scene: Scene) -> NodeTree:
    return _needed(find_look_tree(scene))


def look_node(tree: NodeTree, role: str) -> Node:
    return _needed(with_role(tree, role))


def look_output(tree: NodeTree) -> Node:
    return _needed(output_node(tree))


def editable_tree(scene: Scene, feature: str) -> NodeTree:
    """A tree that gives the picture the scene renders now, and that only this scene uses.

    In a stack it is an effect of its own, at the end. Otherwise it is the user's tree, unless that
    is linked, shared, switched off or unfinished: then it is left untouched inside a new one.
    """
    tree, was_on = find_look_tree(scene), scene.render.use_compositing
    is_usable = tree and tree in rendered_trees(scene) and gives_picture(tree)
    if tree and is_usable and (RP_MADE in tree or not _is_shared(tree)):
        tree = unshared_tree(scene)
    else:
        tree = _new_tree(scene, None if HAS_STACK else tree)
    # Effects that were off must not come on with the compositor.
    idle = [each for each in scene_trees.entries(scene) if each.node_group != tree]
    off = {each.path_from_id("enable_for_render"): False for each in idle if not was_on}
    originals.hold(scene, feature, off | {"render.use_compositing": True})
    keep_last(scene)
    return tree


def unshared_tree(scene: Scene, tree: NodeTree | None = None) -> NodeTree:
    """The look's tree, or another of the scene's, copied first if other scenes share it."""
    tree = tree or look_tree(scene)
    if not _is_shared(tree):
        return tree
    sharing, copy = scene_trees.scenes_using(tree), tree.copy()
    scene_trees.replace_tree(scene, tree, copy)
    unshare_actions(copy)
    for node in copy.nodes:
        if node.bl_idname == "CompositorNodeRLayers" and node.scene in sharing:
            layer, node.scene = node.layer, scene
            node.layer = layer if layer in scene.view_layers else node.layer
    return copy


def keep_last(scene: Scene) -> None:
    """Have our tree take the picture from the stack's other effects, and come after them all.

    A tree that also holds the user's nodes stays, since moving it would reorder their effects.
    """
    tree = find_look_tree(scene)
    if not (HAS_STACK and tree and _is_only_ours(tree)) or RP_WRAPPED in tree or _is_shared(tree):
        return
    others = [each for each in rendered_trees(scene) if each != tree]
    if others and gives_picture(others[-1]) and not entry_picture(tree):
        layers = next(
            node for node in tree.nodes if node.type == "R_LAYERS" and RP_ROLE not in node
        )
        move_readers(layers.outputs["Image"], add_entry(tree, layers))
    if not scene_trees.is_last(scene, tree):
        scene_trees.move_last(scene, tree)


def entry_picture(tree: NodeTree) -> NodeSocket | None:
    """The linked socket by which a tree takes the picture so far, if it does."""
    entries = (node.outputs[0] for node in tree.nodes if node.type == "GROUP_INPUT")
    return next((socket for socket in entries if socket.is_linked), None)


def add_entry(tree: NodeTree, above: Node) -> NodeSocket:
    """Give a tree made for our nodes an input for the picture so far."""
    tree.interface.new_socket("Image", socket_type="NodeSocketColor").hide_value = True
    x, y = above.location_absolute
    entry = TreeBuilder(tree).add("NodeGroupInput", location=(x, y + 160))
    tree[RP_MADE] = [*tree[RP_MADE], entry.name]
    return entry.outputs[0]


def mark_as_made(tree: NodeTree) -> None:
    """It can be dropped with our nodes, unless the user adds to it."""
    tree[RP_MADE] = [node.name for node in tree.nodes if RP_ROLE not in node]
    tree.pop(RP_WRAPPED, None)


def give_back(scene: Scene, tree: NodeTree) -> None:
    """Once our last node is gone, drop a tree made for them, unless the user has added to it."""
    drop_empty_animation(tree)
    if any(map(_is_ours, tree.nodes)):
        return
    is_unwanted, theirs = _is_only_ours(tree), tree.get(RP_WRAPPED)
    tree.pop(RP_MADE, None)
    tree.pop(RP_WRAPPED, None)
    if is_unwanted:
        scene_trees.replace_tree(scene, tree, theirs)
        bpy.data.node_groups.remove(tree)
    elif theirs and not theirs.users:
        theirs.use_fake_user = True  # It was switched off, and saving would now drop it.


def _needed(part: Part | None) -> Part:
    if part is None:
        raise UserError("Some of the look's nodes are missing. Apply the look again.")
    return part


def _new_tree(scene: Scene, theirs: NodeTree | None) -> NodeTree:
    tree = bpy.data.node_groups.new(f"{scene.name} Compositor", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    builder = TreeBuilder(tree)
    layers = picture = builder.add("CompositorNodeRLayers", scene=scene, location=(-600, 0))
    layers.layer = shown_layer(scene).name
    if theirs in rendered_trees(scene):
        nested = builder.add("CompositorNodeGroup", node_tree=theirs, location=(-250, 0))
        if nested.inputs:
            builder.feed(nested.inputs[0], layers.outputs["Image"])
        picture = nested if gives_picture(theirs) else layers
    builder.add("NodeGroupOutput", {0: picture.outputs[0]})
    mark_as_made(tree)
    if theirs:
        tree[RP_WRAPPED] = theirs
    scene_trees.add_tree(scene, tree)
    return tree


def _is_ours(node: Node) -> bool:
    return RP_ROLE in node or RP_ADAPTIVE_OUTLINES in node


def _is_only_ours(tree: NodeTree) -> bool:
    made = list(tree.get(RP_MADE, ()))
    return bool(made) and all(node.name in made or _is_ours(node) for node in tree.nodes)


def _is_shared(tree: NodeTree) -> bool:
    return bool(tree.library or tree.override_library) or tree.users - tree.use_fake_user > 1
