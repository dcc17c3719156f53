"""What the user's geometry nodes do to an object, read without evaluating them."""

from collections.abc import Callable, Container, Iterator

from bpy.types import ID, Material, Modifier, Node, NodeLink, NodeTree, Object

from ...blender.links import Reached, output_node
from ..library import key_of
from .opacity import users_origin

READING_OBJECTS = {"GeometryNodeObjectInfo", "GeometryNodeCollectionInfo"}
_READERS = ("OBJECT_INFO", "COLLECTION_INFO", "GROUP")
_OBJECT_SOCKETS = ("NodeSocketObject", "NodeSocketCollection")
_SETTERS = ("SET_MATERIAL", "GROUP", "SWITCH", "INDEX_SWITCH", "MENU_SWITCH")


def material_over_all(obj: Object) -> Material | None:
    """The one that its last nodes end by giving to everything, whatever its slots hold."""
    groups = [
        each.node_group for each in obj.modifiers if each.type == "NODES" and each.show_render
    ]
    groups = [each for each in groups if key_of(each) != "surface_marks"]
    output = output_node(groups[-1]) if groups and groups[-1] and not key_of(groups[-1]) else None
    last = users_origin(Reached(output.inputs[0])) if output else None
    if last is None or last.socket.node.bl_idname != "GeometryNodeSetMaterial":
        return None
    inputs = (last.socket.node.inputs[name] for name in ("Selection", "Material"))
    selection, material = (users_origin(last.beside(each)).socket for each in inputs)
    is_plain = not (selection.is_output or material.is_output) and selection.default_value
    return material.default_value if is_plain else None


def materials_from_nodes(obj: Object) -> Iterator[Material]:
    """Those that its own geometry nodes set, or are given to set."""
    for modifier in [each for each in obj.modifiers if each.type == "NODES"]:
        nodes = list(_nodes_in(modifier.node_group))
        sockets = (each for node in nodes if node.type in _SETTERS for each in node.inputs)
        held = [each.default_value for each in sockets if each.type == "MATERIAL"]
        held += [node.material for node in nodes if node.bl_idname == "GeometryNodeInputMaterial"]
        yield from filter(None, [*held, *_given(modifier, "NodeSocketMaterial")])


def objects_from_nodes(obj: Object) -> Iterator[Object]:
    """Those that its own geometry nodes read, and so may scatter."""
    for modifier in [each for each in obj.modifiers if each.type == "NODES"]:
        nodes = list(_nodes_in(modifier.node_group))
        sockets = (each for node in nodes if node.type in _READERS for each in node.inputs)
        held = [each.default_value for each in sockets if each.type in ("OBJECT", "COLLECTION")]
        held += _given(modifier, *_OBJECT_SOCKETS)
        yield from _objects_in(held)


def objects_copied(modifier: Modifier) -> Iterator[Object]:
    """Those that its nodes may put on points, and not those that they only measure or hit."""
    held: list[ID | None] = []
    for node in _nodes_in(modifier.node_group):
        if node.bl_idname in READING_OBJECTS and _may_be_copied(node):
            source = users_origin(Reached(node.inputs[0])).socket
            if not source.is_output:
                held.append(source.default_value)
            elif source.node.type == "GROUP_INPUT" and source.id_data == modifier.node_group:
                held.append(_field(modifier, source.identifier))
            else:
                held += objects_from_nodes(modifier.id_data)
    return _objects_in(held)


def _may_be_copied(reader: Node) -> bool:
    # What takes it for a surface or for points has made other geometry of it.
    links = _downstream(reader, lambda link: link.to_socket.name in ("Mesh", "Points"))
    return any(
        link.to_socket.name == "Instance" or link.to_node.type in ("GROUP", "GROUP_OUTPUT")
        for link in links
    )


def kinds_after(group: NodeTree | None, sources: Container[str]) -> set[str]:
    """The kinds of node that work on what these kinds make, until instances are realised."""
    found = set()
    for source in (each for each in _nodes_in(group) if each.bl_idname in sources):
        for link in _downstream(source, lambda link: link.to_node.type == "REALIZE_INSTANCES"):
            inner = getattr(link.to_node, "node_tree", None)
            found |= {link.to_node.bl_idname, *kinds_of_nodes(inner)}
    return found


def _downstream(start: Node, is_last: Callable[[NodeLink], bool]) -> Iterator[NodeLink]:
    """The links that carry its geometry on, within its own tree."""
    nodes = [start]
    for node in nodes:
        for socket in (each for each in node.outputs if each.type == "GEOMETRY"):
            yield from (links := socket.links)
            later = {link.to_node for link in links if not is_last(link)}
            nodes += later.difference(nodes)


def objects_given(modifier: Modifier) -> Iterator[Object]:
    """In its fields, even if its group is one of ours."""
    return _objects_in(_fields(modifier, *_OBJECT_SOCKETS))


def kinds_of_nodes(group: NodeTree | None) -> set[str]:
    return {node.bl_idname for node in _nodes_in(group)}


def _objects_in(held: list[ID | None]) -> Iterator[Object]:
    """Each is an object or a collection."""
    for each in filter(None, held):
        yield from getattr(each, "all_objects", [each])


def _given(modifier: Modifier, *kinds: str) -> list[ID | None]:
    """In the fields of a modifier that has the user's own nodes."""
    return [] if key_of(modifier.node_group) else _fields(modifier, *kinds)


def _fields(modifier: Modifier, *kinds: str) -> list[ID | None]:
    items = modifier.node_group.interface.items_tree if modifier.node_group else ()
    names = (each.identifier for each in items if getattr(each, "socket_type", "") in kinds)
    return [_field(modifier, name) for name in names]


def _field(modifier: Modifier, identifier: str) -> ID | None:
    return getattr(getattr(modifier.properties.inputs, identifier, None), "value", None)


def _nodes_in(group: NodeTree | None) -> Iterator[Node]:
    """Our own groups tell the extra layers what they need by attributes, and are left out."""
    groups = [group]
    for each in groups:
        for node in each.nodes if each and not key_of(each) else ():
            yield node
            if (inner := getattr(node, "node_tree", None)) not in groups:
                groups.append(inner)
