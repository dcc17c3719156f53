"""Making the user's nodes that count in pixels suit a render of another size."""

from bpy.types import Node, NodeSocket, NodeTree

from ...blender.keyframes import all_curves
from ...blender.links import relink, source_of
from ...blender.tree_builder import TreeBuilder
from .layers import is_users

_PICTURES = ("CompositorNodeImage", "CompositorNodeMovieClip")
_SHIFTS = ("CompositorNodeTranslate", "CompositorNodeTransform")


def scale_pixel_sizes(tree: NodeTree, scale: float) -> None:
    """Of pictures and shifts, in a copy of a tree. A title would otherwise fill a small frame."""
    builder = TreeBuilder(tree)
    for node in [each for each in tree.nodes if is_users(each) and not each.mute]:
        for output in node.outputs if node.bl_idname in _PICTURES else ():
            if readers := [link.to_socket for link in output.links if _keeps_size(link.to_node)]:
                scaled = builder.add("CompositorNodeScale", {0: output, "X": scale, "Y": scale})
                for socket in readers:
                    relink(scaled.outputs[0], socket)
        for axis in "XY" if node.bl_idname in _SHIFTS else ():
            _scale_typed(node.inputs[axis], scale)


def _keeps_size(reader: Node) -> bool:
    """Our own nodes read textures, and a later Scale may fit the picture to the frame."""
    later = [reader]
    for node in later:
        later += {link.to_node for each in node.outputs for link in each.links}.difference(later)
    return is_users(reader) and not any(map(_fits_to_frame, filter(is_users, later)))


def _fits_to_frame(node: Node) -> bool:
    if node.bl_idname == "CompositorNodeScale":
        return bool(node.inputs["Type"].default_value == "Render Size")
    return any(map(_fits_to_frame, getattr(getattr(node, "node_tree", None), "nodes", ())))


def _scale_typed(socket: NodeSocket, scale: float) -> None:
    """What a link brings may be in proportion to the frame already."""
    if not source_of(socket):
        tree, path = socket.id_data, socket.path_from_id("default_value")
        product = TreeBuilder(tree).math("MULTIPLY", socket.default_value, scale)
        for curve in all_curves(tree, path):
            curve.data_path = product.node.inputs[0].path_from_id("default_value")
        relink(product, socket)
