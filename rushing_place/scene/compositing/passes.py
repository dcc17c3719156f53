"""Supplying effects with what they read of the frame: passes, the camera, the pixel's shape."""

from collections.abc import Callable

import bpy
from bpy.types import Node, NodeSocket, Scene, ViewLayer

from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.drivers import Read, drive
from ...blender.links import relink
from ...blender.names import RP_HULL, RP_REST_COARSE, RP_REST_FINE, RP_REST_OFFSET, RP_ROLE
from ...blender.originals import LOOK
from ...blender.tree_builder import TreeBuilder, socket_name
from ..library import library_group
from . import rest_layer, sharp_scene
from .host_tree import look_tree, shown_layer, with_role

PASSES = {
    "depth": ("use_pass_z", "Depth"),
    "normal": ("use_pass_normal", "Normal"),
    "position": ("use_pass_position", "Position"),
}
_CHOICES = tuple(f"sharp_{name}" for name in (*PASSES, "offset", "hull"))
# Each reads only those after it.
_ROLES = ("rest", "rest_layer", *_CHOICES, "has_sharp", "sharp", "passes", "camera", "pixel_aspect")


def supply(scene: Scene, name: str) -> NodeSocket | None:
    """The output socket for a frame input, or None if the engine cannot give it."""
    if name in PASSES:
        setting, output = PASSES[name]
        originals.hold(shown_layer(scene), LOOK, {setting: True})
        if sharp := _sharp(scene):
            for each in (setting, "use_pass_z"):
                if not getattr(sharp.view_layers[0], each):
                    setattr(sharp.view_layers[0], each, True)
        return _pass(scene, sharp, name, output)
    if name == "hull":
        return _hull(scene)
    if name == "pixel_aspect":
        return _supplier(scene, name, _pixel_aspect).outputs[0]
    if name == "rest":
        return _rest(scene).outputs[0]
    return _group(scene, "camera").outputs[socket_name(name)]


def drop_unused_suppliers(scene: Scene) -> None:
    tree = look_tree(scene)
    for role in _ROLES:
        node = with_role(tree, role)
        if node and not any(output.is_linked for output in node.outputs):
            tree.nodes.remove(node)
    if with_role(tree, "sharp") is None:
        sharp_scene.remove_sharp_scene(scene)
    extra = with_role(tree, "rest_layer")
    for host in (scene, sharp_scene.find_sharp_scene(scene)):
        if host and not (extra and extra.scene == host):
            rest_layer.remove_rest_layer(host, keep_offset=extra is not None)


def release_passes(scene: Scene, feature: str) -> None:
    """Turn off the passes that a feature turned on, but not those that nodes still read."""
    for layer in scene.view_layers:
        originals.release(layer, feature, keep=_passes_read(scene, layer))


def _passes_read(scene: Scene, layer: ViewLayer) -> set[str]:
    """Their settings. Other scenes' trees can read this one's layers too."""
    trees = [tree for tree in bpy.data.node_groups if tree.type == "COMPOSITING" and tree.users]
    nodes = [node for tree in trees for node in tree.nodes if getattr(node, "scene", None) == scene]
    linked, settings = set(), set()
    for node in nodes:
        if node.type == "R_LAYERS" and node.layer == layer.name:
            linked |= {socket.name for socket in node.outputs if socket.is_linked}
        elif getattr(node, "layer_name", "") == f"{layer.name}.CryptoObject":
            linked.add("CryptoObject")
    if any(name.startswith("CryptoObject") for name in linked):
        settings.add("use_pass_cryptomatte_object")
    return settings | {setting for setting, output in PASSES.values() if output in linked}


def _sharp(scene: Scene) -> Scene | None:
    return sharp_scene.ensure_sharp_scene(scene) if sharp_scene.is_blurred(scene) else None


def _pass(scene: Scene, sharp: Scene | None, name: str, output: str) -> NodeSocket | None:
    """A pass of the picture's layer or, if there is one, of the sharp scene."""
    own = _layers(scene, "passes", shown_layer(scene)).outputs.get(output)
    if sharp is None:
        return own
    # A viewport cannot read another scene. It finds no depth there, and keeps its own passes.
    theirs = _layers(scene, "sharp", sharp.view_layers[0]).outputs
    has_sharp = _supplier(
        scene, "has_sharp", lambda builder: builder.math("GREATER_THAN", 0, 0).node
    )
    relink(theirs["Depth"], has_sharp.inputs[0])
    kind = "FLOAT" if name in ("depth", "hull") else "VECTOR"
    mix = _supplier(scene, f"sharp_{name}", lambda s: s.add("ShaderNodeMix", data_type=kind))
    sockets = [socket for socket in mix.inputs if socket.enabled]
    for source, socket in zip((has_sharp.outputs[0], own, theirs[output]), sockets, strict=True):
        relink(source, socket)
    return next(socket for socket in mix.outputs if socket.enabled)


def _supplier(scene: Scene, role: str, make: Callable[[TreeBuilder], Node]) -> Node:
    tree = look_tree(scene)
    if (found := with_role(tree, role)) is None:
        found = make(TreeBuilder(tree))
        found[RP_ROLE], found.label = role, socket_name(role)
    return found


def _group(scene: Scene, key: str) -> Node:
    kind = "CompositorNodeGroup"
    return _supplier(scene, key, lambda builder: builder.add(kind, node_tree=library_group(key)))


def _layers(scene: Scene, role: str, layer: ViewLayer) -> Node:
    kind = "CompositorNodeRLayers"
    node = _supplier(
        scene, role, lambda builder: builder.add(kind, scene=scene, show_preview=False)
    )
    if node.scene != layer.id_data:
        node.scene = layer.id_data
    if node.layer != layer.name:
        node.layer = layer.name
    return node


def _hull(scene: Scene) -> NodeSocket | None:
    """The picture's layer has this pass only while the scene has mesh outlines."""
    has_hulls = RP_HULL in shown_layer(scene).aovs
    if sharp := _sharp(scene):
        keep_aov(sharp.view_layers[0], RP_HULL, has_hulls)
    return _pass(scene, sharp, "hull", RP_HULL) if has_hulls else None


def _rest(scene: Scene) -> Node:
    shown, sharp = shown_layer(scene), _sharp(scene)
    rest_layer.ensure_offset(shown)
    beside = sharp.view_layers[0] if sharp else shown
    layer = rest_layer.ensure_rest_layer(beside.id_data, beside)
    # Cycles can scramble the layer's AOVs if it keeps its data from a layer with other passes.
    originals.hold(scene, LOOK, {"render.use_persistent_data": False})
    extra = _layers(scene, "rest_layer", layer).outputs
    sources = {
        "Depth": supply(scene, "depth"),
        "Position": supply(scene, "position"),
        "Offset": _pass(scene, sharp, "offset", RP_REST_OFFSET),
        "Layer Depth": extra.get("Depth"),
        "Coarse": extra.get(RP_REST_COARSE),
        "Fine": extra.get(RP_REST_FINE),
    }
    node = _group(scene, "rest")
    for name, source in sources.items():
        relink(source, node.inputs[name])
    return node


def _pixel_aspect(builder: TreeBuilder) -> Node:
    made = builder.add("ShaderNodeValue")
    made.outputs[0].default_value = 1
    x, y = (Read(None, f"render.pixel_aspect_{axis}", 1) for axis in "xy")
    drive(made.outputs[0], "default_value", -1, "x / y", x=x, y=y)
    return made
