"""Applying, reading and removing a scene's look."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import bpy

from ..backends.compositor.groups import KEY
from ..backends.compositor.sheet import Sheet
from ..backends.compositor.sockets import write_value
from ..backends.images import load_texture
from ..effects.look import Look, parse_settings
from ..effects.parameters import Image, Setting
from ..errors import UserError
from . import compositor_tree, keyframes, originals, stack, view_transform
from .compositor_tree import ROLE, source_of, with_role
from .library import drop_unused_groups, library_group
from .rest_layer import remove_rest_layer
from .sharp_scene import remove_sharp_scene


def has_look(scene: Any) -> bool:
    return with_role(scene.compositing_node_group, "finish") is not None


def apply_look(scene: Any, look: Look) -> None:
    """Put a look after the scene's own compositing, in place of any look that it has."""
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Apply the look in its own file.")
    _check_textures(look.image_paths().values())
    if not _is_whole(scene):
        remove_look(scene)
        view_transform.check_movable(scene)
        library_group("finish")
        _open_look(scene)
    tree = compositor_tree.unshared_tree(scene)
    # The old effects go first, so that the new nodes take their plain names.
    stack.set_stack(scene, [])
    stack.set_stack(scene, [stack.new_effect_node(tree, step) for step in look.steps])
    rename_look(scene, look)


def rename_look(scene: Any, look: Look) -> None:
    about = {"name": look.name, "description": look.description}
    with_role(compositor_tree.unshared_tree(scene), "finish")["rp_look"] = about


def read_look(scene: Any) -> Look:
    """The scene's look, with the values of the current frame."""
    about = _finish(scene).get("rp_look", {})
    steps = [stack.read_step(node) for node in stack.effect_nodes(scene)]
    return Look.of(*steps, name=about.get("name", "Look"), description=about.get("description", ""))


def change_settings(scene: Any, settings: Iterable[str]) -> None:
    """Change values by texts such as "dither.ink=#102030". They replace any keyframes."""
    _finish(scene)
    effects = [stack.effect_of(node) for node in stack.effect_nodes(scene)]
    _change(scene, parse_settings(settings, effects))


def change_value(scene: Any, index: int, name: str, value: object) -> None:
    """The same for one parameter of the effect at one position, where Levels is 0."""
    nodes = stack.effect_nodes(scene)
    if not 0 <= index < len(nodes):
        raise UserError(f"The look has no effect at position {index}.")
    _change(scene, [(index, name, stack.effect_of(nodes[index]).checked(name, value))])


def _change(scene: Any, changes: list[tuple[int, str, Setting]]) -> None:
    effects = [stack.effect_of(node) for node in stack.effect_nodes(scene)]
    _check_textures(
        str(value)
        for index, name, value in changes
        if value and isinstance(effects[index].parameters[name], Image)
    )
    compositor_tree.unshared_tree(scene)
    nodes = stack.effect_nodes(scene)
    for index, name, value in changes:
        parameter = effects[index].parameters[name]
        keyframes.forget(nodes[index].inputs[parameter.label])
        write_value(nodes[index].inputs[parameter.label], parameter, value)
    stack.refresh_passes(scene)


def exposure_socket(scene: Any) -> Any:
    """The look's own exposure, in stops."""
    groups = [node for node in stack.chain(scene) if getattr(node, "node_tree", None)]
    found = [node for node in groups if node.node_tree.get(KEY) == "exposure"]
    return found[0].inputs["Exposure"] if found else None


def view_transform_node(scene: Any) -> Any:
    """The node whose `view_settings` give the tone that effects see."""
    kind = "CompositorNodeConvertToDisplay"
    return next((node for node in stack.chain(scene) if node.bl_idname == kind), None)


def remove_look(scene: Any) -> None:
    """Give back the nodes, passes and colour settings that the scene had. Safe with no look."""
    tree = scene.compositing_node_group
    if tree and any(ROLE in node for node in tree.nodes):
        _close_look(compositor_tree.unshared_tree(scene))
        compositor_tree.give_back(scene)
        # While the user's own tree is here for undo to change, the groups must stay: see library.
        if scene.compositing_node_group is None or bpy.app.background:
            drop_unused_groups()
    remove_rest_layer(scene)
    remove_sharp_scene(scene)
    view_transform.unmute(scene)
    for owner in (scene, *scene.view_layers):
        originals.restore(owner)


def _check_textures(paths: Iterable[str]) -> None:
    """Fail now, while nothing has changed."""
    for path in paths:
        bpy.data.images.remove(load_texture(path))


def _finish(scene: Any) -> Any:
    if not has_look(scene):
        raise UserError(f"The scene {scene.name!r} has no look. Apply one first.")
    return with_role(scene.compositing_node_group, "finish")


def _is_whole(scene: Any) -> bool:
    """Whether the scene has a look whose head and links a new stack can be put between."""
    roles = [node.get(ROLE) for node in stack.chain(scene)]
    linked = "start" in roles and "displayed" in roles and _finish(scene).outputs[0].is_linked
    return linked and originals.has_record(scene)


def _open_look(scene: Any) -> None:
    """Add the look's two ends before the output, with nothing between them."""
    tree = compositor_tree.editable_tree(scene)
    sheet, output = Sheet(tree), compositor_tree.output_node(tree)
    theirs = set(tree.nodes)

    start = sheet.add("NodeReroute", label="Picture", location=output.location_absolute)
    head = view_transform.head_nodes(sheet, scene)
    finish = sheet.add("CompositorNodeGroup", node_tree=library_group("finish"), label="Finish")
    frame = sheet.add("NodeFrame", label="Rushing Place Look")
    for node in set(tree.nodes) - theirs:
        node[ROLE] = "head"
    start[ROLE], head[-1][ROLE], finish[ROLE], frame[ROLE] = "start", "displayed", "finish", "frame"
    finish["rp_output_location"] = output.location_absolute[:]

    sheet.feed(start.inputs[0], source_of(output.inputs[0]))
    for earlier, later in pairwise([start, *head, finish, output]):
        sheet.feed(later.inputs[0], earlier.outputs[0])
    view_transform.neutralise(scene)


def _close_look(tree: Any) -> None:
    start, finish = with_role(tree, "start"), with_role(tree, "finish")
    picture = source_of(start.inputs[0]) if start else None
    output = compositor_tree.output_node(tree)
    if picture:
        readers = [link.to_socket for link in finish.outputs[0].links] if finish else []
        for socket in readers or output.inputs[:1]:
            tree.links.new(picture, socket)
    if finish and output:
        output.location_absolute = finish["rp_output_location"]
    for node in [each for each in tree.nodes if ROLE in each]:
        tree.nodes.remove(node)
