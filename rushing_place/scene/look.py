"""Applying, reading and removing a scene's look."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import bpy
from bpy.types import Node, NodeTree, Scene

from ..backends.compositor.sockets import write_value
from ..blender import keyframes, originals
from ..blender.colour_spaces import adapt_to_config, is_adapted
from ..blender.images import load_for
from ..blender.links import output_node, relink, source_of
from ..blender.names import RP_LOOK, RP_OUTPUT_LOCATION, RP_ROLE
from ..blender.originals import LOOK
from ..blender.tree_builder import TreeBuilder
from ..effects.look import Look, parse_settings
from ..effects.parameters import Image, Setting
from ..errors import UserError
from .compositing import host_tree, scene_trees, stack, subject, titles, tone, view_transform
from .compositing.file_outputs import protect_file_outputs, release_file_outputs
from .compositing.host_tree import find_look_tree, look_node, look_output, look_tree, with_role
from .compositing.pass_switches import release_passes
from .compositing.rest_layer import remove_rest_layers
from .compositing.rest_objects import keep_objects_told
from .compositing.sharp_scene import remove_sharp_scene
from .compositing.supplier_nodes import role_of
from .compositing.tone import exposure_socket as exposure_socket
from .compositing.tone import view_transform_node as view_transform_node
from .library import drop_unused_groups, library_group, our_blocks


def has_look(scene: Scene) -> bool:
    return with_role(find_look_tree(scene), "finish") is not None


def apply_look(scene: Scene, look: Look, *, keep_levels: bool = False) -> None:
    """Put a look after the scene's own compositing, in place of any look that it has.

    One that draws from passes goes before the titles and fades that end that compositing.
    With `keep_levels`, the Levels of that earlier look stay, with their keyframes.
    """
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Apply the look in its own file.")
    _check_textures((look.image_parameter(key), path) for key, path in look.image_paths().items())
    if not _is_whole(scene):
        targets, is_found = subject.subject_of(scene), subject.is_subject_found(scene)
        remove_look(scene)
        view_transform.check_movable(scene)
        library_group("finish")
        _open_look(scene)
        subject.store_subject(scene, targets, is_found=is_found)
    mend_look(scene)
    tree = host_tree.unshared_tree(scene)
    # The old effects go first, so that the new nodes take their plain names.
    stack.set_stack(scene, kept := stack.effect_nodes(scene)[:keep_levels])
    if look.draws_from_passes():
        titles.go_before_titles(scene, tree)
    else:
        titles.go_after_titles(scene, tree)
    made = [stack.new_effect_node(tree, step) for step in look.steps[len(kept) :]]
    stack.set_stack(scene, kept + made)
    rename_look(scene, look)


def rename_look(scene: Scene, look: Look) -> None:
    about = {"name": look.name, "description": look.description}
    look_node(host_tree.unshared_tree(scene), "finish")[RP_LOOK] = about


def read_look(scene: Scene) -> Look:
    """The scene's look, with the values of the current frame."""
    about = _finish(scene).get(RP_LOOK, {})
    steps = [stack.read_step(node) for node in stack.effect_nodes(scene)]
    return Look.of(*steps, name=about.get("name", "Look"), description=about.get("description", ""))


def change_settings(scene: Scene, settings: Iterable[str]) -> None:
    """Change values by texts such as "dither.ink=#102030". They replace any keyframes."""
    _finish(scene)
    effects = [stack.effect_of(node) for node in stack.effect_nodes(scene)]
    _change(scene, parse_settings(settings, effects))


def change_value(scene: Scene, index: int, name: str, value: object) -> None:
    """The same for one parameter of the effect at one position, where Levels is 0."""
    change_values(scene, index, {name: value})


def change_values(scene: Scene, index: int, values: Mapping[str, object]) -> None:
    nodes = stack.effect_nodes(scene)
    if not 0 <= index < len(nodes):
        raise UserError(f"The look has no effect at position {index}.")
    effect = stack.effect_of(nodes[index])
    _change(scene, [(index, name, effect.checked(name, value)) for name, value in values.items()])


def _change(scene: Scene, changes: list[tuple[int, str, Setting]]) -> None:
    nodes = stack.effect_nodes(scene)
    effects = [stack.effect_of(node) for node in nodes]
    for index, name, _ in changes:
        if effects[index].parameters[name].label not in nodes[index].inputs:
            raise UserError(
                f"This shot's {effects[index].name} is from an earlier release, and has no {name}. "
                "Click Update in the sidebar first."
            )
    _check_textures(
        (parameter, str(value))
        for index, name, value in changes
        if value and isinstance(parameter := effects[index].parameters[name], Image)
    )
    host_tree.unshared_tree(scene)
    nodes = stack.effect_nodes(scene)
    for index, name, value in changes:
        parameter = effects[index].parameters[name]
        keyframes.forget(keyframes.Channel.of(nodes[index].inputs[parameter.label]))
        write_value(nodes[index].inputs[parameter.label], parameter, value)
    stack.refresh_passes(scene)


def remove_look(scene: Scene) -> None:
    """Give back the scene's nodes, passes and colour settings, with what the user set under Tone.

    It is safe on a scene that has no look.
    """
    found, tree = find_look_tree(scene), None
    if found and any(RP_ROLE in node for node in found.nodes):
        tree = host_tree.unshared_tree(scene)
    release_file_outputs(scene)
    with tone.handing_back(scene):
        view_transform.restore(scene)
    if tree:
        _close_look(tree)
        host_tree.give_back(scene, tree)
        # While the user's own tree is here for undo to change, the groups must stay: see library.
        if find_look_tree(scene) is None or bpy.app.background:
            drop_unused_groups()
    remove_rest_layers(scene)
    remove_sharp_scene(scene)
    keep_objects_told()
    release_passes(scene, LOOK)


def disturbances(scene: Scene) -> list[str]:
    """What was changed under a look that would alter its ink, named as in Blender's panels."""
    found = view_transform.changed_settings(scene)
    if not has_look(scene):
        return found
    tree, finish = look_tree(scene), _finish(scene)
    if finish.node_tree and not is_adapted(finish.node_tree):
        found.append("OCIO Config")
    is_off = scene.render.use_compositing and tree not in scene_trees.rendered_trees(scene)
    if is_off or not scene_trees.is_last(scene, tree):
        found.append("Compositor Effects")
    return found


def fix_disturbances(scene: Scene) -> None:
    originals.hold_again(scene, LOOK)
    view_transform.neutralise(scene)
    for entry in scene_trees.entries(scene):
        if entry.node_group == look_tree(scene):
            entry.enable_for_render = True
    mend_look(scene)


def mend_look(scene: Scene) -> None:
    """Suit a look from another release, Blender or OCIO config to this one."""
    for block in our_blocks():
        adapt_to_config(block)
    host_tree.unshared_tree(scene)
    tone.show_on_srgb(scene)
    host_tree.keep_last(scene)
    if not scene_trees.is_last(scene, look_tree(scene)):
        _move_to_own_effect(scene)
    protect_file_outputs(scene, may_copy=True)


def _check_textures(textures: Iterable[tuple[Image, str]]) -> None:
    """Fail now, while nothing has changed."""
    for parameter, path in textures:
        bpy.data.images.remove(load_for(parameter, path))


def _finish(scene: Scene) -> Node:
    if not has_look(scene):
        raise UserError(f"The scene {scene.name!r} has no look. Apply one first.")
    return look_node(look_tree(scene), "finish")


def _is_whole(scene: Scene) -> bool:
    """Whether the scene has a look whose head and links a new stack can be put between."""
    roles = [node.get(RP_ROLE) for node in stack.chain(scene)]
    linked = "start" in roles and "displayed" in roles and _finish(scene).outputs[0].is_linked
    return linked and bool(originals.held_paths(scene, LOOK))


def _open_look(scene: Scene) -> None:
    """Add the look's two ends before the output, with nothing between them."""
    tree = host_tree.editable_tree(scene, LOOK)
    builder, output = TreeBuilder(tree), look_output(tree)
    theirs = set(tree.nodes)

    start = builder.add("NodeReroute", label="Picture", location=output.location_absolute)
    head = tone.head_nodes(builder, scene)
    finish = builder.add("CompositorNodeGroup", node_tree=library_group("finish"), label="Finish")
    frame = builder.add("NodeFrame", label="Rushing Place Look")
    for node in set(tree.nodes) - theirs:
        node[RP_ROLE] = "head"
    start[RP_ROLE], head[-1][RP_ROLE], finish[RP_ROLE], frame[RP_ROLE] = (
        "start",
        "displayed",
        "finish",
        "frame",
    )
    finish[RP_OUTPUT_LOCATION] = output.location_absolute[:]

    builder.feed(start.inputs[0], source_of(output.inputs[0]))
    for earlier, later in pairwise([start, *head, finish, output]):
        builder.feed(later.inputs[0], earlier.outputs[0])
    view_transform.neutralise(scene)


def _close_look(tree: NodeTree) -> None:
    """Delete the look's nodes. The user's nodes that read them get the plain picture or passes."""
    start, finish = with_role(tree, "start"), with_role(tree, "finish")
    picture = source_of(start.inputs[0]) if start else None
    output = output_node(tree)
    ends = [
        (link.from_socket, link.to_socket) for link in tree.links if RP_ROLE not in link.to_node
    ]
    for source, reader in [each for each in ends if RP_ROLE in each[0].node]:
        if role_of(source.node) in ("passes", "mask", ""):
            source.node.pop(RP_ROLE, None)
        elif picture and source.type == "RGBA" and reader.node != picture.node:
            relink(picture, reader)
    # If Finish was deleted, the titles that followed it still lead to the output.
    cut_off = [each for each in titles.forget_titles(tree) if not (finish or each.is_linked)]
    for entry in cut_off:
        relink(picture, entry)
    if picture and output and not ((finish or cut_off) and output.inputs[0].is_linked):
        relink(picture, output.inputs[0])
    if finish and output:
        output.location_absolute = finish[RP_OUTPUT_LOCATION]
    for node in [each for each in tree.nodes if RP_ROLE in each]:
        tree.nodes.remove(node)


def _move_to_own_effect(scene: Scene) -> None:
    """Take the look out of a tree that it shares with the user's nodes, to the stack's end."""
    theirs = look_tree(scene)
    ours = theirs.copy()
    ours.name, ours.use_fake_user = f"{scene.name} Look", False
    keyframes.unshare_actions(ours)
    start, output = look_node(ours, "start"), look_output(ours)
    relink(None, start.inputs[0])
    relink(look_node(ours, "finish").outputs[0], output.inputs[0])
    for node in set(ours.nodes) - _with_sources([n for n in ours.nodes if RP_ROLE in n]) - {output}:
        ours.nodes.remove(node)
    for item in [
        each for each in ours.interface.items_tree if getattr(each, "in_out", "") == "INPUT"
    ]:
        ours.interface.remove(item)
    host_tree.mark_as_made(ours)
    relink(host_tree.add_entry(ours, start), start.inputs[0])
    _close_look(theirs)
    host_tree.give_back(scene, theirs)
    scene_trees.add_tree(scene, ours)


def _with_sources(nodes: list[Node]) -> set[Node]:
    for node in nodes:
        sources = {link.from_node for socket in node.inputs for link in socket.links}
        nodes.extend(sources.difference(nodes))
    return set(nodes)
