"""Supplying effects with what they read of the frame: passes, the camera, the pixel's shape."""

from collections.abc import Callable
from typing import Any

from ..backends.compositor.sheet import Sheet
from ..backends.compositor.sockets import socket_name
from . import originals, rest_layer
from .compositor_tree import ROLE, relink, shown_layer, with_role
from .library import library_group
from .rest_material import COARSE, FINE

PASSES = {
    "depth": ("use_pass_z", "Depth"),
    "normal": ("use_pass_normal", "Normal"),
    "position": ("use_pass_position", "Position"),
}
# Each reads only those after it.
_ROLES = ("rest", "rest_layer", "passes", "camera", "pixel_aspect")


def supply(scene: Any, name: str) -> Any:
    """The output socket for a frame input, or None if the engine cannot give it."""
    if name in PASSES:
        layers = _layers(scene, "passes", shown_layer(scene))
        setting, output = PASSES[name]
        originals.override(scene.view_layers[layers.layer], setting, True)
        return layers.outputs.get(output)
    if name == "pixel_aspect":
        return _supplier(scene, name, _pixel_aspect).outputs[0]
    if name == "rest":
        return _rest(scene).outputs[0]
    return _group(scene, "camera").outputs[socket_name(name)]


def drop_unused_suppliers(scene: Any) -> None:
    tree = scene.compositing_node_group
    for role in _ROLES:
        node = with_role(tree, role)
        if node and not any(output.is_linked for output in node.outputs):
            tree.nodes.remove(node)
    if with_role(tree, "rest_layer") is None:
        rest_layer.remove_rest_layer(scene)


def _supplier(scene: Any, role: str, make: Callable[[Sheet], Any]) -> Any:
    tree = scene.compositing_node_group
    if (found := with_role(tree, role)) is None:
        found = make(Sheet(tree))
        found[ROLE], found.label = role, socket_name(role)
    return found


def _group(scene: Any, key: str) -> Any:
    kind = "CompositorNodeGroup"
    return _supplier(scene, key, lambda sheet: sheet.add(kind, node_tree=library_group(key)))


def _layers(scene: Any, role: str, layer: Any) -> Any:
    kind = "CompositorNodeRLayers"
    node = _supplier(scene, role, lambda sheet: sheet.add(kind, scene=scene, show_preview=False))
    if node.layer != layer.name:
        node.layer = layer.name
    return node


def _rest(scene: Any) -> Any:
    shown = shown_layer(scene)
    extra = _layers(scene, "rest_layer", rest_layer.ensure_rest_layer(scene, shown)).outputs
    sources = {
        "Depth": supply(scene, "depth"),
        "Position": supply(scene, "position"),
        "Offset": _layers(scene, "passes", shown).outputs.get(rest_layer.OFFSET),
        "Layer Depth": extra.get("Depth"),
        "Coarse": extra.get(COARSE),
        "Fine": extra.get(FINE),
    }
    node = _group(scene, "rest")
    for name, source in sources.items():
        relink(source, node.inputs[name])
    return node


def _pixel_aspect(sheet: Sheet) -> Any:
    made = sheet.add("ShaderNodeValue")
    made.outputs[0].default_value = 1
    driver = made.outputs[0].driver_add("default_value").driver
    for axis in "xy":
        variable = driver.variables.new()
        variable.name, variable.type = axis, "CONTEXT_PROP"
        variable.targets[0].data_path = f"render.pixel_aspect_{axis}"
    driver.expression = "x / y"
    return made
