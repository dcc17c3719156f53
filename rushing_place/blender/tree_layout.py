"""Laying a group out left to right, in labelled frames, for artists who open it."""

from collections import defaultdict

from bpy.types import Node, NodeLink, NodeSocket, NodeTree

_COLUMN, _MARGIN, _ROW, _HEADER = 240, 120, 23, 75
_MAIN = "Picture"


def arrange(tree: NodeTree) -> None:
    """Give each branch of a switch a frame of its own, with its own copy of the group's inputs."""
    feeding = defaultdict(list)
    for link in tree.links:
        feeding[link.from_node].append(link)
    columns, lanes = _place(tree, feeding)

    by_lane = defaultdict(list)
    for node in columns:
        if node.bl_idname != "NodeGroupInput":
            by_lane[lanes[node]].append(node)
    wanted = []
    for given in [node for node in tree.nodes if node.bl_idname == "NodeGroupInput"]:
        index_of = {socket: index for index, socket in enumerate(given.outputs)}
        wanted += [(index_of[link.from_socket], link.to_socket) for link in feeding[given]]
        tree.nodes.remove(given)

    top, places = 0, dict[Node, tuple[int, int]]()
    for nodes in by_lane.values():
        sockets = [(index, socket) for index, socket in wanted if socket.node in nodes]
        if sockets:
            inputs = tree.nodes.new("NodeGroupInput")
            inputs.select = False
            for index, socket in sockets:
                tree.links.new(inputs.outputs[index], socket)
            inputs.outputs.foreach_set("hide", [not each.is_linked for each in inputs.outputs])
            columns[inputs] = max(columns[node] for node in nodes) + 1
            nodes.append(inputs)
        stacked, height = _stack(nodes, columns, top)
        places |= stacked
        top -= height + _MARGIN
    # All at once, since Blender updates the whole tree whenever one is set.
    tree.nodes.foreach_set(
        "location", [at for each in tree.nodes for at in places.get(each, (0, 0))]
    )
    for label, nodes in by_lane.items():
        frame = tree.nodes.new("NodeFrame")
        frame.label, frame.select = label, False
        for node in nodes:
            node.parent = frame


def _place(
    tree: NodeTree, feeding: dict[Node, list[NodeLink]]
) -> tuple[dict[Node, int], dict[Node, str]]:
    """Each node's distance from the output, and the branch that alone needs it."""
    columns: dict[Node, int] = {}
    lanes: dict[Node, str] = {}

    def visit(node: Node) -> None:
        if node in columns:
            return
        served = set()
        for link in feeding[node]:
            visit(link.to_node)
            served.add(_branch(link) or lanes[link.to_node])
        columns[node] = 1 + max((columns[link.to_node] for link in feeding[node]), default=-1)
        lanes[node] = served.pop() if len(served) == 1 else _MAIN

    for node in reversed(list(tree.nodes)):
        visit(node)
    return columns, lanes


def _branch(link: NodeLink) -> str:
    switch = link.to_node
    if switch.bl_idname != "GeometryNodeSwitch" or link.to_socket == switch.inputs[0]:
        return ""
    if not switch.inputs[0].is_linked:
        return ""
    driver = switch.inputs[0].links[0]
    option = driver.from_socket.name
    is_option = driver.from_node.bl_idname == "NodeGroupInput" and not option.startswith("Enabled")
    return option if is_option and link.to_socket.name == "True" else ""


def _stack(
    nodes: list[Node], columns: dict[Node, int], top: int
) -> tuple[dict[Node, tuple[int, int]], int]:
    """Each node's place, and the height of them all."""
    places = {}
    filled: dict[int, int] = defaultdict(int)
    for node in nodes:
        column = columns[node]
        places[node] = (-column * _COLUMN, top - filled[column])
        filled[column] += _HEADER + _ROW * sum(map(_rows, (*node.inputs, *node.outputs)))
    return places, max(filled.values())


def _rows(socket: NodeSocket) -> int:
    if socket.hide or not socket.enabled:
        return 0
    unfolded = socket.type == "VECTOR" and not (socket.is_output or socket.is_linked)
    return 4 if unfolded else 1
