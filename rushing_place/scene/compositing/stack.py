"""The stack of effects in a scene's look. Its nodes and their links are the only record of it."""

from collections.abc import Callable, Sequence

import bpy
from bpy.types import Node, NodeSocket, NodeTree, Scene

from ...backends.compositor.sockets import linked_image, read_value, write_value
from ...blender.keyframes import is_animated
from ...blender.links import relink, source_of
from ...blender.names import RP_KEY, RP_ROLE, RP_VERSION
from ...blender.tree_builder import TreeBuilder, socket_name
from ...effects import all_effects
from ...effects.effect import Effect
from ...effects.frame import FRAME_INPUTS
from ...effects.look import MOST_EFFECTS, Look, Step
from ...effects.outline import Outline
from ...effects.palette import Palette
from ...effects.parameters import Image
from ...errors import UserError
from ..library import library_group, shipped_versions
from . import masks, passes
from .host_tree import find_look_tree, look_node, look_output, look_tree, unshared_tree, with_role
from .layer_writer import Staged, follow_output, is_of_layers, layer_writer, link_layers
from .row import picture_input
from .survey import survey, surveying_once
from .tone import exposure_socket
from .view_skipping import is_all_ours, restore_view, skip_view

_GAP = 60
_CARRIED = (
    *("image", "source", "shade_light", "subject_depth", "is_night"),
    *("earlier_ink", "earlier_paper", "earlier_clear"),
)


def chain(scene: Scene) -> list[Node]:
    """The nodes that the picture passes through, from the look's first to its last."""
    finish = with_role(find_look_tree(scene), "finish")
    found = [finish] if finish else []
    while found and found[-1].get(RP_ROLE) != "start" and found[-1].inputs:
        source = source_of(picture_input(found[-1]))
        if source is None or source.node in found:
            break
        found.append(source.node)
    return found[::-1]


def effect_nodes(scene: Scene) -> list[Node]:
    """The effects in order, beginning with Levels."""
    return _effects_among(chain(scene))


def _effects_among(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if _key(node) in all_effects()]


def effect_of(node: Node) -> type[Effect]:
    return all_effects()[_key(node)]


def read_step(node: Node) -> Step:
    effect = effect_of(node)
    values = effect.defaults() | {
        name: read_value(node.inputs[parameter.label], parameter)
        for name, parameter in effect.parameters.items()
        if parameter.label in node.inputs
    }
    return Step(effect, values | {"enabled": False} if node.mute else values)


def look_of(nodes: Sequence[Node]) -> Look:
    """With no name, and just as they stand."""
    return Look("", "", tuple(map(read_step, nodes)))


def own_images(scene: Scene) -> dict[str, bpy.types.Image]:
    """The user's own textures, under the names that `Look.image_paths` gives."""
    return {
        f"{index}.{name}": image
        for index, node in enumerate(effect_nodes(scene))
        for name, parameter in effect_of(node).parameters.items()
        if isinstance(parameter, Image) and (image := linked_image(node.inputs[parameter.label]))
    }


def new_effect_node(tree: NodeTree, step: Step) -> Node:
    group = library_group(step.effect.name)
    made = TreeBuilder(tree).add(
        "CompositorNodeGroup", node_tree=group, width=220, show_options=False
    )
    made.name = made.label = step.effect.label
    made[RP_ROLE] = "effect"
    for name, parameter in step.effect.parameters.items():
        if parameter.label in made.inputs:
            write_value(made.inputs[parameter.label], parameter, step.values[name])
    return made


def add_effect(scene: Scene, step: Step) -> Node:
    """Add an effect at the end, but before a closing outline, which it would print over.

    A palette goes last all the same, so that no other colour is left.
    """
    tree = unshared_tree(scene)
    nodes = effect_nodes(scene)
    if len(nodes) >= MOST_EFFECTS:
        raise UserError(f"A look holds at most {MOST_EFFECTS} effects.")
    made = new_effect_node(tree, step)
    before_last = (
        bool(nodes) and effect_of(nodes[-1]) is Outline and step.effect not in (Outline, Palette)
    )
    nodes.insert(len(nodes) - before_last, made)
    set_stack(scene, nodes)
    return made


def remove_effect(scene: Scene, index: int) -> None:
    unshared_tree(scene)
    nodes = effect_nodes(scene)
    _check_movable(index, nodes)
    set_stack(scene, nodes[:index] + nodes[index + 1 :])


def move_effect(scene: Scene, index: int, new_index: int) -> None:
    unshared_tree(scene)
    nodes = effect_nodes(scene)
    _check_movable(index, nodes)
    _check_movable(new_index, nodes)
    nodes.insert(new_index, nodes.pop(index))
    set_stack(scene, nodes)


def link_effects(nodes: Sequence[Node], picture: NodeSocket) -> NodeSocket:
    """Chain effect nodes from a picture's socket, and return the last one's."""
    carried = dict.fromkeys(_CARRIED) | {"image": picture, "source": picture}
    for node in nodes:
        for name, source in carried.items():
            if socket := node.inputs.get(socket_name(name)):
                relink(source, socket)
        for name in _CARRIED:
            if output := node.outputs.get(socket_name(name.removeprefix("earlier_"))):
                carried[name] = output
        if node == nodes[0]:
            carried["source"] = carried["image"]
    return nodes[-1].outputs["Image"] if nodes else picture


def supply_effects(nodes: Sequence[Node], supply: Callable[[Node, str], NodeSocket | None]) -> None:
    """Link what effects read besides one another, from sockets that `supply` gives, or None."""
    for node in nodes:
        for name in FRAME_INPUTS:
            if name not in _CARRIED and (socket := node.inputs.get(socket_name(name))):
                relink(supply(node, name), socket)


def set_stack(scene: Scene, nodes: Sequence[Node]) -> None:
    """Link these effect nodes in this order, with all that they read, and delete the others."""
    tree = look_tree(scene)
    picture = link_effects(nodes, look_node(tree, "displayed").outputs[0])
    relink(picture, look_node(tree, "finish").inputs[0])

    for node in [
        each for each in tree.nodes if each.get(RP_ROLE) == "effect" and each not in nodes
    ]:
        tree.nodes.remove(node)
    refresh_passes(scene)
    _line_up(scene)


@surveying_once()
def refresh_passes(scene: Scene) -> None:
    """After values or names change, turn on the passes that the look needs, and drop the rest."""
    tree, nodes = look_tree(scene), effect_nodes(scene)
    before = set(tree.nodes)
    needed = {node: _inputs_read(node) for node in nodes}

    def supply(node: Node, name: str) -> NodeSocket | None:
        if name not in needed[node] or (name == "haze" and not survey(scene).sights.has_air):
            return None
        return masks.matte_for(scene, node) if name == "mask" else passes.supply(scene, name)

    supply_effects(nodes, supply)
    passes.drop_unused_suppliers(scene)
    if set(tree.nodes) - before:
        _line_up(scene)
    refresh_layers(scene)
    refresh_view(scene)


def refresh_view(scene: Scene) -> None:
    """Skip the view transform if it can show on no frame, and otherwise run it."""
    row, exposure = chain(scene), exposure_socket(scene)
    nodes = _effects_among(row)
    row = row[row.index(exposure.node) :] if exposure and exposure.node in row else []
    if not (row and _hides_colours(nodes) and is_all_ours(row)):
        restore_view(look_tree(scene))
    elif skip_view(nodes[0], row[0]):
        _line_up(scene)


def _hides_colours(nodes: Sequence[Node]) -> bool:
    """On every frame. An older release's group may read what today's effect does not."""
    versions = shipped_versions()
    if any(node.node_tree.get(RP_VERSION) != versions.get(_key(node)) for node in nodes):
        return False
    has_haze = any(node.inputs["Haze"].is_linked for node in nodes if "Haze" in node.inputs)
    return not (look_of(nodes).reads_colours(has_haze=has_haze) or any(map(_animated, nodes)))


def stages(scene: Scene) -> list[Staged]:
    return [Staged(node, read_step(node)) for node in effect_nodes(scene)]


def refresh_layers(scene: Scene) -> None:
    """If the look writes layers, have them follow its effects and the scene's output path."""
    tree, writer = look_tree(scene), layer_writer(scene)
    if writer:
        follow_output(scene, writer)
    if link_layers(tree, stages(scene) if writer else ()):
        _line_up(scene)


def inputs_read(scene: Scene) -> set[str]:
    """What the look's effects can read of the frame."""
    return {name for node in effect_nodes(scene) for name in _inputs_read(node)}


def _inputs_read(node: Node) -> list[str]:
    """On any frame. An earlier release's group may read less."""
    possible = read_step(node).possible_inputs(_animated(node))
    return [name for name in possible if socket_name(name) in node.inputs]


def switch_sockets(node: Node) -> dict[str, NodeSocket]:
    """Those of an effect's values that decide which passes it reads, by parameter."""
    effect = effect_of(node)
    found = {name: node.inputs.get(effect.parameters[name].label) for name in effect.switches()}
    return {name: socket for name, socket in found.items() if socket}


def _animated(node: Node) -> list[str]:
    """The switches that could turn on at any frame, and so need their passes throughout."""
    return [name for name, socket in switch_sockets(node).items() if is_animated(socket)]


def _key(node: Node) -> str:
    group = getattr(node, "node_tree", None)
    return group.get(RP_KEY, "") if group else ""


def _check_movable(index: int, nodes: Sequence[Node]) -> None:
    if not 1 <= index < len(nodes):
        raise UserError(f"The look has no effect at position {index}. Levels always comes first.")


def _line_up(scene: Scene) -> None:
    tree = look_tree(scene)
    frame, nodes = with_role(tree, "frame"), chain(scene)
    left, top = nodes[0].location_absolute
    below = [node for node in tree.nodes if RP_ROLE in node and node not in [*nodes, frame]]
    # The writer comes after the nodes that feed it.
    above = sorted(filter(is_of_layers, below), key=lambda node: node.type == "OUTPUT_FILE")
    below = [node for node in below if node not in above]
    for row, row_top in ((above, top + 420), (below, top - 700), (nodes, top)):
        x = left
        for node in row:
            node.parent = frame
            node.location_absolute = (x, row_top)
            x += node.width + _GAP
    look_output(tree).location_absolute = (x + _GAP, top)
