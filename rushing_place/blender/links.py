"""Following and changing the links of a node tree."""

from bpy.types import NodeSocket


def source_of(socket: NodeSocket) -> NodeSocket | None:
    return next((link.from_socket for link in socket.links if not link.is_muted), None)


def relink(source: NodeSocket | None, socket: NodeSocket) -> None:
    """Feed a socket from a source, or from nothing. If it is already, the tree is not touched."""
    if source is None and socket.links:
        socket.id_data.links.remove(socket.links[0])
    elif source is not None and source_of(socket) != source:
        socket.id_data.links.new(source, socket)


def move_readers(old: NodeSocket, new: NodeSocket | None) -> None:
    for socket in [link.to_socket for link in old.links]:
        relink(new, socket)
