"""Making the user's nodes that count in pixels suit a render of another size."""

from bpy.types import Node, NodeTree

from ...blender.keyframes import all_curves
from ...blender.links import Reached, origin, relink, source_of
from ...blender.names import RP_KEY
from ...blender.tree_builder import TreeBuilder
from .layers import is_users

_PICTURES = ("CompositorNodeImage", "CompositorNodeMovieClip")
_LENGTHS = {
    "CompositorNodeTranslate": ("X", "Y"),
    "CompositorNodeTransform": ("X", "Y"),
    "CompositorNodeCrop": ("X", "Y", "Width", "Height"),
}


def scale_pixel_sizes(tree: NodeTree, scale: float, callers: tuple[Node, ...] = ()) -> None:
    """In a copy of a tree and its groups. A title or a crop would otherwise fill a small frame."""
    builder = TreeBuilder(tree)
    pictures = [each for each in tree.nodes if each.bl_idname in _PICTURES and is_users(each)]
    fitted = _before_fitting([each for each in _readers(pictures) if not _keeps_size(each)])
    for node in [each for each in tree.nodes if is_users(each) and not each.mute]:
        is_picture = node.bl_idname in _PICTURES and all(map(_keeps_size, callers))
        for output in node.outputs if is_picture else ():
            if readers := [link.to_socket for link in output.links if _keeps_size(link.to_node)]:
                scaled = builder.add("CompositorNodeScale", {0: output, "X": scale, "Y": scale})
                for socket in readers:
                    relink(scaled.outputs[0], socket)
        is_absolute = _scale_type(node) == "Absolute"
        lengths = () if node in fitted else _LENGTHS.get(node.bl_idname, ())
        for name in ("X", "Y") if is_absolute else lengths:
            _scale_typed(Reached(node.inputs[name], callers), scale)
        if (group := getattr(node, "node_tree", None)) and RP_KEY not in group:
            scale_pixel_sizes(group, scale, (*callers, node))


def _keeps_size(reader: Node) -> bool:
    """Our own nodes read textures, and a later Scale may fit the picture to the frame."""
    later = [reader]
    for node in later:
        later += _readers([node]).difference(later)
    return is_users(reader) and not any(map(_fits_to_frame, filter(is_users, later)))


def _before_fitting(nodes: list[Node]) -> list[Node]:
    """With those that follow, up to the Scale. They count in the picture's own pixels."""
    for node in nodes:
        nodes += () if _fits_to_frame(node) else _readers([node]).difference(nodes)
    return nodes


def _readers(nodes: list[Node]) -> set[Node]:
    return {link.to_node for node in nodes for each in node.outputs for link in each.links}


def _fits_to_frame(node: Node) -> bool:
    inner = getattr(getattr(node, "node_tree", None), "nodes", ())
    return _scale_type(node) in ("Render Size", "Absolute") or any(map(_fits_to_frame, inner))


def _scale_type(node: Node) -> str:
    return node.inputs["Type"].default_value if node.bl_idname == "CompositorNodeScale" else ""


def _scale_typed(reached: Reached, scale: float) -> None:
    """What nodes work out may be in proportion to the frame already."""
    socket, source = reached.socket, origin(reached, is_users).socket
    if not source.is_output or source.node.type == "VALUE":
        tree, path = socket.id_data, socket.path_from_id("default_value")
        given = source_of(socket) or socket.default_value
        product = TreeBuilder(tree).math("MULTIPLY", given, scale)
        for curve in all_curves(tree, path):
            curve.data_path = product.node.inputs[0].path_from_id("default_value")
        relink(product, socket)
