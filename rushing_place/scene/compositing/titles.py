"""The user's nodes that lay a picture of their own over the render or behind it.

Passes know nothing of these. So a look that draws from passes goes before titles and fades, and
takes a backdrop for the colour of the sky.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender.keyframes import is_animated
from ...blender.links import Reached, move_readers, origin, output_node, relink, source_of
from ...blender.names import RP_LAST_OVERLAY, RP_ROLE
from .host_tree import look_node, with_role
from .layers import ALPHA_OVER, is_users
from .scene_trees import rendered_trees

_RENDERS = ("R_LAYERS", "GROUP_INPUT")


class Laid(NamedTuple):
    """The names of such nodes before a look."""

    over: tuple[str, ...]
    behind: tuple[str, ...]


def laid_before_look(scene: Scene) -> Laid:
    rendered, over, behind = _render_finder(), [], []
    ends = (with_role(tree, "start") or output_node(tree) for tree in rendered_trees(scene))
    pending = [Reached(end.inputs[0]) for end in ends if end]
    seen: set[Reached] = set()
    for start in pending:
        reached = origin(start, is_users)
        if reached.socket.is_output and reached not in seen:
            seen.add(reached)
            node = reached.socket.node
            over += [node.label or node.name] * bool(_overlaid(reached, rendered))
            behind += [node.label or node.name] * _is_backed(reached, rendered)
            pending += map(reached.beside, _linked(node))
    return Laid(tuple(over), tuple(behind))


def go_before_overlays(tree: NodeTree) -> None:
    """Move a look before those that lead straight into it, unless other nodes read them too."""
    start, finish = look_node(tree, "start"), look_node(tree, "finish")
    rendered, first = _render_finder(), None
    last = source = source_of(start.inputs[0])
    while source and _has_one_reader(source):
        is_reroute = source.node.type == "REROUTE"
        entry = source.node.inputs[0] if is_reroute else _overlaid(Reached(source), rendered)
        if entry is None:
            break
        first, source = first if is_reroute else entry, source_of(entry)
    if first and last:
        relink(source_of(first), start.inputs[0])
        move_readers(finish.outputs[0], last)
        relink(finish.outputs[0], first)
        finish[RP_LAST_OVERLAY] = last.node.name


def go_after_overlays(tree: NodeTree) -> None:
    """Undo that, if the user has left those nodes in a row."""
    start, finish = look_node(tree, "start"), look_node(tree, "finish")
    name, picture, passed = finish.pop(RP_LAST_OVERLAY, None), finish.outputs[0], set()
    while name and (readers := _readers(picture)) and len(readers) == 1:
        node = readers[0].node
        if node in passed or not (outputs := [each for each in node.outputs if each.is_linked]):
            return
        passed.add(node)
        picture = outputs[0]
        if node.name == name:
            for socket in _readers(finish.outputs[0]):
                relink(source_of(start.inputs[0]), socket)
            move_readers(picture, finish.outputs[0])
            relink(picture, start.inputs[0])
            return


def _readers(socket: NodeSocket) -> list[NodeSocket]:
    links = (each for each in socket.links if RP_ROLE not in each.to_node)
    return [each.to_socket for each in links if each.to_node.type != "VIEWER"]


def _has_one_reader(socket: NodeSocket) -> bool:
    return sum(link.to_node.type != "VIEWER" for link in socket.links) == 1


def _linked(node: Node) -> list[NodeSocket]:
    return [each for each in node.inputs if each.enabled and each.is_linked]


def _render_finder() -> Callable[[Reached], bool]:
    """A test of whether anything that is rendered feeds an input."""

    @cache
    def rendered(start: Reached) -> bool:
        reached = origin(start, is_users)
        node = reached.socket.node
        if not reached.socket.is_output:
            return False
        return node.type in _RENDERS or any(rendered(reached.beside(s)) for s in _linked(node))

    return rendered


def _mixed(node: Node) -> tuple[NodeSocket, NodeSocket, NodeSocket] | None:
    """The factor, and the pictures behind and in front."""
    is_mix = node.bl_idname == "ShaderNodeMix" and node.data_type == "RGBA"
    if node.mute or not (is_mix or node.bl_idname == ALPHA_OVER):
        return None
    inputs = [each for each in node.inputs if each.enabled]
    behind, front = (each for each in inputs if each.type == "RGBA")
    return next(each for each in inputs if each.type == "VALUE"), behind, front


def _overlaid(reached: Reached, rendered: Callable[[Reached], bool]) -> NodeSocket | None:
    """The input that takes the render, if the node lays a title, a matte or a fade over it."""
    if (mixed := _mixed(node := reached.socket.node)) is None:
        return None
    factor, behind, front = mixed
    by_render, is_behind, is_in_front = (rendered(reached.beside(each)) for each in mixed)
    if by_render or is_behind == is_in_front or (is_in_front and node.bl_idname == ALPHA_OVER):
        return None
    entry, theirs = (behind, front) if is_behind else (front, behind)
    # One steady colour over all the frame is only a grade.
    return entry if is_animated(factor) or is_animated(theirs) else None


def _is_backed(reached: Reached, rendered: Callable[[Reached], bool]) -> bool:
    if (mixed := _mixed(node := reached.socket.node)) is None:
        return False
    by_render, is_behind, is_in_front = (rendered(reached.beside(each)) for each in mixed)
    return is_in_front and not is_behind and (by_render or node.bl_idname == ALPHA_OVER)
