"""The user's nodes that lay a picture of their own over the render, or behind it.

Passes know nothing of these. So a look that draws from passes goes before titles, and takes a
backdrop for the colour of the sky. Mattes, fades, mist and distortions all count as titles.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender.keyframes import Channel, all_curves
from ...blender.links import Reached, move_readers, origin, output_node, relink, source_of
from ...blender.names import RP_AFTER_LOOK
from .distortions import followed_distortions
from .finishing import cuts, finishes
from .host_tree import look_node, with_role
from .layers import ALPHA_OVER, is_users
from .scene_trees import rendered_trees

_DISTANCES = ("Mist", "Depth")
"""Passes that tell only where to lay fog."""
_Rendered = Callable[[Reached], bool]
"""Whether anything that the scene renders feeds an input. Other scenes are only pictures."""


class Laid(NamedTuple):
    """The names of the nodes that come before a look, but for distortions that passes follow."""

    titles: tuple[str, ...]
    backdrops: tuple[str, ...]


class _Laying(NamedTuple):
    entry: NodeSocket
    """The input that takes the render."""
    is_title: bool


def laid_before_look(scene: Scene) -> Laid:
    outputs, followed = _outputs_before_look(scene), followed_distortions(scene)
    rendered = _render_finder(scene, outputs)
    found = (_laying(each, rendered) for each in outputs if each not in followed)
    named = [(each.entry.node, each.is_title) for each in found if each]
    return Laid(
        tuple(node.label or node.name for node, is_title in named if is_title),
        tuple(node.label or node.name for node, is_title in named if not is_title),
    )


def other_scenes(scene: Scene) -> list[Scene]:
    """Those whose renders are put together with this scene's, before a look or after it."""
    return _others_among(scene, _all_outputs(scene))


def cuts_alpha(scene: Scene) -> bool:
    """Whether they make a part of the picture transparent."""
    return any(map(cuts, _all_outputs(scene)))


def _others_among(scene: Scene, outputs: list[Reached]) -> list[Scene]:
    """A tree that is shared or linked names only its first scene, which stands for this one."""
    nodes = (each.socket.node for each in outputs)
    read = dict.fromkeys(n.scene or scene for n in nodes if n.type == "R_LAYERS" and is_users(n))
    return [each for each in read if each != scene] if scene in read else []


def _all_outputs(scene: Scene) -> list[Reached]:
    return _outputs_reaching(map(output_node, rendered_trees(scene)))


def _outputs_before_look(scene: Scene) -> list[Reached]:
    trees = rendered_trees(scene)
    return _outputs_reaching(with_role(tree, "start") or output_node(tree) for tree in trees)


def _outputs_reaching(ends: Iterable[Node | None]) -> list[Reached]:
    pending, found = [Reached(end.inputs[0]) for end in ends if end], dict[Reached, None]()
    for start in pending:
        reached = origin(start, is_users)
        if reached.socket.is_output and reached not in found:
            found[reached] = None
            pending += map(reached.beside, _linked(reached.socket.node))
    return [*found]


def go_before_titles(scene: Scene, tree: NodeTree) -> None:
    """Move a look before the titles that lead straight into it, and that nothing else reads."""
    start, finish = look_node(tree, "start"), look_node(tree, "finish")
    rendered, entries = _render_finder(scene, _outputs_before_look(scene)), []
    last = source = source_of(start.inputs[0])
    while source and len(_readers(source)) == 1 and (entry := _way_through(source, rendered)):
        entries.append(entry)
        source = source_of(entry)
    while entries and entries[-1].node.type == "REROUTE":
        entries.pop()
    if entries and last:
        relink(source_of(entries[-1]), start.inputs[0])
        move_readers(finish.outputs[0], last)
        relink(finish.outputs[0], entries[-1])
    for entry in entries:
        entry.node[RP_AFTER_LOOK] = entry.identifier


def go_after_titles(scene: Scene, tree: NodeTree) -> None:
    """Move a look back after the titles that it went before, as far as they still follow it."""
    start, finish = look_node(tree, "start"), look_node(tree, "finish")
    rendered = _render_finder(scene, _outputs_before_look(scene))
    entries, last = [], finish.outputs[0]
    while entry := next(filter(_is_moved_entry, _readers(last)), None):
        output = next(each for each in entry.node.outputs if each.enabled)
        if entry in entries or _way_through(output, rendered) != entry:
            break
        entries.append(entry)
        last = output
    if entries:
        relink(source_of(start.inputs[0]), entries[0])
        move_readers(last, finish.outputs[0])
        relink(last, start.inputs[0])
    forget_titles(tree)


def forget_titles(tree: NodeTree) -> list[NodeSocket]:
    """Return the inputs by which those that a look went before took its picture."""
    moved = [node for node in tree.nodes if RP_AFTER_LOOK in node]
    entries = [socket for node in moved for socket in node.inputs if _is_moved_entry(socket)]
    for node in moved:
        del node[RP_AFTER_LOOK]
    return entries


def _is_moved_entry(socket: NodeSocket) -> bool:
    return bool(socket.node.get(RP_AFTER_LOOK) == socket.identifier)


def _readers(socket: NodeSocket) -> list[NodeSocket]:
    """A Viewer only looks on."""
    return [link.to_socket for link in socket.links if link.to_node.type != "VIEWER"]


def _linked(node: Node) -> list[NodeSocket]:
    return [each for each in node.inputs if each.enabled and each.is_linked]


def _way_through(output: NodeSocket, rendered: _Rendered) -> NodeSocket | None:
    """The input that takes the render, if this is a reroute or a title, even a muted one."""
    if output.node.type == "REROUTE":
        return output.node.inputs[0]
    laying = _laying(Reached(output), rendered)
    return laying.entry if laying and laying.is_title else None


def _render_finder(scene: Scene, before_look: list[Reached]) -> _Rendered:
    others = _others_among(scene, before_look)

    @cache
    def rendered(start: Reached) -> bool:
        reached = origin(start, is_users)
        node = reached.socket.node
        if not reached.socket.is_output:
            return False
        if node.type == "R_LAYERS":
            return node.scene not in others and reached.socket.name not in _DISTANCES
        return node.type == "GROUP_INPUT" or any(rendered(reached.beside(s)) for s in _linked(node))

    return rendered


def _laying(reached: Reached, rendered: _Rendered) -> _Laying | None:
    node = reached.socket.node
    if finishes(reached):
        return _Laying(node.inputs[0], True) if rendered(reached.beside(node.inputs[0])) else None
    is_mix = node.bl_idname == "ShaderNodeMix" and node.data_type == "RGBA"
    if not (is_mix or node.bl_idname == ALPHA_OVER):
        return None
    inputs = [reached.beside(each) for each in node.inputs if each.enabled]
    factor = next(each for each in inputs if each.socket.type == "VALUE")
    behind, front = (each for each in inputs if each.socket.type == "RGBA")
    if rendered(behind) == rendered(front):
        return None
    if rendered(front) and (rendered(factor) or not is_mix):
        return _Laying(front.socket, is_title=False)
    entry, theirs = (front, behind) if rendered(front) else (behind, front)
    # One steady colour over all the frame is only a grade.
    is_grade = rendered(factor) or (_is_steady(factor) and _is_steady(theirs))
    return None if is_grade else _Laying(entry.socket, is_title=True)


def _is_steady(start: Reached) -> bool:
    socket = origin(start, is_users).socket
    is_typed = not socket.is_output or socket.node.type in ("RGB", "VALUE")
    return is_typed and not all_curves(*Channel.of(socket))
