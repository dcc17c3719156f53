"""Moving passes as the user's nodes move the picture before a look, so that lines stay on it.

Copies of those nodes move a picture of places, by which each pass is then read.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...blender.keyframes import Channel, follow_animation, following_digest
from ...blender.links import Reached, origin, output_node, relink
from ...blender.node_settings import apply_settings, settings_of
from .finishing import moves
from .host_tree import find_look_tree, with_role
from .layers import is_users, shown_inputs
from .mending import MATTES
from .scene_trees import rendered_trees
from .supplier_nodes import render_node, supplier, through

ROLES = ("places", "distortion", "distorted_depth", "distorted")
_SCATTERING = ("Dispersion", "Jitter")
"""Inputs that would send a place's two numbers different ways."""
_BLENDING = dict.fromkeys(("normal", *MATTES), "Nearest")
_BLENDING |= dict.fromkeys(("rest", "control"), "Within Surfaces")
"""The passes in which a blend of two surfaces' values means nothing, or loses a crease."""

_Chain = tuple[Reached, ...]


class _Way(NamedTuple):
    is_picture: bool
    """Whether it starts at the render itself, and not at one of its passes."""
    chain: _Chain


def distortions(scene: Scene) -> _Chain:
    """The outputs of the nodes that move all of the render before the look, from first to last."""
    found: _Chain = ()
    for tree in rendered_trees(scene):
        if end := with_role(tree, "start") or output_node(tree):
            found = _distortions_before(end.inputs[0], found)
    return found


def followed_distortions(scene: Scene) -> list[Reached]:
    tree = find_look_tree(scene)
    return [
        each
        for each in distortions(scene)
        if all(_can_copy(own, source, tree) for own, source in _sources(each).items())
    ]


def _can_copy(own: NodeSocket, source: NodeSocket, tree: NodeTree | None) -> bool:
    """No link comes from another tree, and only a link converts a value to another type."""
    if source.is_output:
        return source.id_data == tree
    return source.type == own.type and np.size(source.default_value) == np.size(own.default_value)


def distortion_facts(scene: Scene) -> list[object]:
    """They change when the copies must."""
    facts: list[object] = []
    for distortion in distortions(scene):
        facts += [distortion.socket.node.bl_idname, settings_of(distortion.socket.node)]
        for source in _sources(distortion).values():
            is_linked = source.is_output
            facts += [source.path_from_id() if is_linked else following_digest(Channel.of(source))]
    return facts


def distorted(
    scene: Scene, name: str, source: NodeSocket | None, depth: Callable[[], NodeSocket | None]
) -> NodeSocket | None:
    """A pass of the render, where the picture now is. `depth` gives that pass as rendered."""
    if not (source and (followed := followed_distortions(scene))):
        return source
    places = through(scene, "places", {"Image": render_node(scene, 0).outputs["Image"]})
    for index, distortion in enumerate(followed):
        copy = _copy(scene, index, distortion)
        relink(places, copy.inputs[0])
        places = copy.outputs[0]
    moved = through(scene, "distorted_depth", {"Depth": depth(), "Places": places})
    if name == "depth":
        return moved
    shared = {each: moved.node.outputs[each] for each in ("Places", "Is Even")}
    node = through(scene, f"distorted:{name}", shared | {"Pass": source}).node
    return node.outputs[_BLENDING.get(name, "Blended")]


def _distortions_before(end: NodeSocket, entering: _Chain) -> _Chain:
    @cache
    def behind(start: Reached) -> _Way | None:
        """None where no render arrives."""
        reached = origin(start, is_users)
        node = reached.socket.node
        if not reached.socket.is_output:
            return None
        if node.type == "R_LAYERS":
            return _Way(reached.socket.name == "Image", ())
        if node.type == "GROUP_INPUT":
            return _Way(True, entering)
        if moves(node):
            way = behind(reached.beside(node.inputs[0]))
            return way and way._replace(chain=(*way.chain, reached))
        inputs = [each for each in shown_inputs(reached) if each.is_linked]
        pictures = [each for each in inputs if each.type == "RGBA"] or inputs
        ways = [way for each in pictures if (way := behind(reached.beside(each)))]
        ways = [each for each in ways if each.is_picture] or ways
        if not ways:
            return None
        # A node on one branch, as for a glow or a drop shadow, leaves the picture where it is.
        common = (each for each in ways[0].chain if all(each in way.chain for way in ways))
        return ways[0]._replace(chain=tuple(common))

    return way.chain if (way := behind(Reached(end))) else ()


def _sources(distortion: Reached) -> dict[NodeSocket, NodeSocket]:
    """What feeds each setting: an output, or an input whose value counts."""
    inputs = distortion.socket.node.inputs[1:]
    return {
        each: origin(distortion.beside(each), is_users).socket
        for each in inputs
        if each.identifier not in _SCATTERING
    }


def _copy(scene: Scene, index: int, distortion: Reached) -> Node:
    own = distortion.socket.node
    role = f"distortion:{index} {own.bl_label}"
    copy = supplier(scene, role, lambda builder: builder.add(own.bl_idname))
    apply_settings(copy, settings_of(own))
    sockets = {each.identifier: each for each in copy.inputs}
    for setting, source in _sources(distortion).items():
        socket = sockets[setting.identifier]
        relink(source if source.is_output else None, socket)
        if not source.is_output:
            follow_animation(scene, Channel.of(source), Channel.of(socket))
    return copy
