"""The view layers of which the user's compositor makes the picture."""

from functools import cache
from typing import NamedTuple

from bpy.types import LayerCollection, Node, NodeSocket, Scene, ViewLayer

from ...blender.keyframes import is_animated
from ...blender.layer_collections import root_of
from ...blender.links import Reached, origin, output_node
from ...blender.names import RP_ADAPTIVE_OUTLINES, RP_MADE, RP_REST_LAYER, RP_ROLE
from .row import picture_input
from .scene_trees import all_trees, rendered_trees

ALPHA_OVER = "CompositorNodeAlphaOver"
_CHOOSING = (ALPHA_OVER, "CompositorNodeSwitch")


class Overlay(NamedTuple):
    layer: ViewLayer
    by_depth: bool = False
    """Whether it shows only where it is nearer than those before it. Otherwise it covers them."""


class Visibility(NamedTuple):
    """A collection's switches in a view layer. The least of several shows the most."""

    exclude: bool
    indirect_only: bool
    holdout: bool


def shown_layer(scene: Scene) -> ViewLayer:
    """The picture's only layer, or the one at the back."""
    return picture_layers(scene)[0].layer


def picture_layers(scene: Scene) -> list[Overlay]:
    """From back to front, as Alpha Over and Depth Combine nodes stack them."""
    found: list[Overlay] = []
    for tree in rendered_trees(scene):
        if output := output_node(tree):
            found = _layers_reaching(scene, output, found) or found
    return found or [Overlay(_default_layer(scene))]


def visibilities(layers: list[ViewLayer]) -> list[Visibility]:
    """For each collection, in the order of `collections_in`: the most that any layer shows."""
    return [
        min(Visibility(each.exclude, each.indirect_only, each.holdout) for each in same)
        for same in zip(*map(collections_in, layers), strict=True)
    ]


def collections_in(layer: ViewLayer) -> list[LayerCollection]:
    return within(root_of(layer))[1:]


def within(collection: LayerCollection) -> list[LayerCollection]:
    return [collection, *(each for child in collection.children for each in within(child))]


def mend_layer_nodes(scene: Scene) -> None:
    """Point Render Layers nodes at a layer with a picture, where the choice was not the user's.

    Those of a deleted layer fall to the first, which may be an extra one.
    """
    keep_own_layer(scene)
    for tree in [each for each in all_trees(scene) if each.is_editable]:
        for node in [each for each in tree.nodes if _reads(each, scene)]:
            layer = scene.view_layers[node.layer]
            is_idle = node.name in tree.get(RP_MADE, ()) and not layer.use
            if (RP_REST_LAYER in layer or is_idle) and layer != _default_layer(scene):
                node.layer = _default_layer(scene).name


def keep_own_layer(scene: Scene) -> None:
    """Blender lets the user delete their last view layer while there is an extra one."""
    if all(RP_REST_LAYER in layer for layer in scene.view_layers):
        scene.view_layers.new("ViewLayer")


def _default_layer(scene: Scene) -> ViewLayer:
    own = [layer for layer in scene.view_layers if RP_REST_LAYER not in layer] or scene.view_layers
    return next((layer for layer in own if layer.use), own[0])


def _reads(node: Node, scene: Scene) -> bool:
    is_ours = RP_ROLE in node or RP_ADAPTIVE_OUTLINES in node
    return node.type == "R_LAYERS" and node.scene == scene and not is_ours


def is_users(node: Node) -> bool:
    return RP_ROLE not in node and RP_ADAPTIVE_OUTLINES not in node


def _is_plain_mix(node: Node) -> bool:
    return node.bl_idname == "ShaderNodeMix" and node.blend_type == "MIX"


def _chooser(reached: Reached) -> NodeSocket | None:
    """What decides how much of each of its two pictures a node shows."""
    node = reached.socket.node
    if not (_is_plain_mix(node) or node.bl_idname in _CHOOSING):
        return None
    found = next(each for each in node.inputs if each.enabled and each.type in ("VALUE", "BOOLEAN"))
    return origin(reached.beside(found), is_users).socket


def shown_inputs(reached: Reached) -> list[NodeSocket]:
    node, chooser = reached.socket.node, _chooser(reached)
    inputs = [each for each in node.inputs if each.enabled]
    pictures = [each for each in inputs if each.type == "RGBA"]
    if chooser and not chooser.is_output and not is_animated(chooser):
        if chooser.default_value == 0:
            return pictures[:1]
        if chooser.default_value == 1 and node.bl_idname != ALPHA_OVER:
            return pictures[1:]
    return inputs


def _lays_over(reached: Reached) -> bool:
    node, chooser = reached.socket.node, _chooser(reached)
    by_alpha = _is_plain_mix(node) and chooser is not None and chooser.name == "Alpha"
    return by_alpha or node.bl_idname == ALPHA_OVER


def _layers_reaching(scene: Scene, output: Node, entering: list[Overlay]) -> list[Overlay]:
    """`entering` are those of the picture that the tree is given."""

    @cache
    def behind(start: Reached) -> list[Overlay]:
        reached = origin(start, is_users)
        node = reached.socket.node
        if not reached.socket.is_output:
            return []
        if node.type == "GROUP_INPUT":
            return entering
        if _reads(node, scene):
            layer = scene.view_layers[node.layer]
            return [Overlay(_default_layer(scene) if RP_REST_LAYER in layer else layer)]
        # The other inputs of our own nodes are passes.
        is_theirs = is_users(node) or not node.inputs
        inputs = shown_inputs(reached) if is_theirs else [picture_input(node)]
        colours_first = sorted(inputs, key=lambda each: each.type != "RGBA")
        sides = [found for each in colours_first if (found := behind(reached.beside(each)))]
        by_depth = node.bl_idname == "CompositorNodeZcombine"
        if len(sides) < 2 or not (by_depth or _lays_over(reached)):
            return sides[0] if sides else []
        back, front = sides[:2]
        known = {each.layer for each in back}
        added = [each for each in front if each.layer not in known]
        return back + [Overlay(each.layer, each.by_depth or by_depth) for each in added]

    return behind(Reached(output.inputs[0]))
