"""Following and changing the links of a node tree."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bpy.types import Node, NodeLink, NodeSocket, NodeTree


def source_of(socket: NodeSocket) -> NodeSocket | None:
    return link.from_socket if (link := _live_link(socket)) else None


def _live_link(socket: NodeSocket) -> NodeLink | None:
    """Each reading of a socket's links goes through all of its tree's."""
    return next((link for link in socket.links if not link.is_muted), None)


def relink(source: NodeSocket | None, socket: NodeSocket) -> None:
    """Feed a socket from a source, or from nothing. If it is already, the tree is not touched."""
    if source is None and socket.links:
        socket.id_data.links.remove(socket.links[0])
    elif source is not None and source_of(socket) != source:
        socket.id_data.links.new(source, socket)


def move_readers(old: NodeSocket, new: NodeSocket | None) -> None:
    for socket, is_muted in [(link.to_socket, link.is_muted) for link in old.links]:
        relink(new, socket)
        if new and is_muted:
            socket.links[0].is_muted = True


class Reached(NamedTuple):
    """A socket, and the group nodes that were entered on the way to it."""

    socket: NodeSocket
    callers: tuple[Node, ...] = ()

    def beside(self, socket: NodeSocket) -> "Reached":
        return Reached(socket, self.callers)


def origin(start: Reached, is_opened: Callable[[Node], bool]) -> Reached:
    """The output that feeds an input, past reroutes, muted nodes and the groups that are opened.

    If there is none, it is the unlinked input whose value counts.
    """
    socket, callers = start
    while (link := _live_link(socket)) and link.is_valid:
        source = link.from_socket
        node, inner = source.node, getattr(source.node, "node_tree", None)
        if node.mute or node.type == "REROUTE":
            passed = [each.from_socket for each in node.internal_links if each.to_socket == source]
        elif node.type == "GROUP_INPUT" and callers:
            passed, callers = _like(source, callers[-1].inputs), callers[:-1]
        elif inner and is_opened(node) and (output := output_node(inner)):
            passed, callers = _like(source, output.inputs), (*callers, node)
        else:
            return Reached(source, callers)
        if not passed:
            break
        socket = passed[0]
    return Reached(socket, callers)


def output_node(tree: NodeTree) -> Node | None:
    outputs = [node for node in tree.nodes if node.bl_idname == "NodeGroupOutput"]
    return next((node for node in outputs if node.is_active_output), None)


def _like(socket: NodeSocket, sockets: Iterable[NodeSocket]) -> list[NodeSocket]:
    return [each for each in sockets if each.identifier == socket.identifier]
