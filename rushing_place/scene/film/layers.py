"""Having a shot write its look's layers, for a compositor."""

from bpy.types import Node, Scene

from ...errors import UserError
from ..compositing import stack
from ..compositing.host_tree import unshared_tree
from ..compositing.layer_writer import add_writer, layer_writer, remove_writer
from ..look import has_look


def why_no_layers(scene: Scene) -> str:
    """Empty if the scene can write layers."""
    if not has_look(scene):
        return "Layers need a look"
    is_outdated = any(each.is_outdated for each in stack.stages(scene))
    return "Layers need a newer look. Click Update in the sidebar" * is_outdated


def write_layers(scene: Scene) -> Node:
    """Give the look a File Output node, if it has none, that writes layers beside the frames."""
    if reason := why_no_layers(scene):
        raise UserError(f"{reason}.")
    tree = unshared_tree(scene)
    writer = layer_writer(scene) or add_writer(tree)
    stack.refresh_layers(scene)
    return writer


def stop_writing_layers(scene: Scene) -> None:
    if layer_writer(scene):
        remove_writer(unshared_tree(scene))
