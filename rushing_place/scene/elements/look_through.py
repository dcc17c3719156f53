"""Keeping one character in sight: what hides it opens around it, or shows its silhouette."""

from collections.abc import Iterable
from pathlib import Path

import bpy
from bpy.types import Collection, Material, Modifier, Node, NodeTree, Object, Scene
from mathutils import Matrix, Vector

from ...blender.bounces import hold_bounces
from ...blender.drivers import Transform, publish, withdraw
from ...blender.inputs import write_inputs
from ...blender.names import (
    RP_LOOK_CHARACTER,
    RP_LOOK_HANDLE,
    RP_LOOK_THROUGH,
    RP_STAYS_SHUT,
)
from ...blender.objects import discard, with_children, with_instanced
from ...blender.rigs import moving_bones, rig_of
from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ...errors import UserError
from ..library import key_of
from ..surfaces.bounds import shape_corners
from ..surfaces.choosing import air_modifier, is_air
from .air import add_cards, release_layers
from .presets import ElementPreset, load_element
from .walls import open_walls, shut_walls

_ROOM = 1.35  # the hole's width over the character's longest side


def has_look_through(scene: Scene) -> bool:
    return RP_LOOK_THROUGH in scene


def look_through_values(scene: Scene) -> Node | Modifier | None:
    """The node or the modifier whose inputs are the look-through's values."""
    if isinstance(held := scene.get(RP_LOOK_THROUGH), NodeTree):
        return next((node for node in held.nodes if node.type == "GROUP"), None)
    return air_modifier(look_handle(scene))


def look_handle(scene: Scene) -> Object | None:
    return next((each for each in scene.objects if RP_LOOK_HANDLE in each), None)


def add_look_through(
    scene: Scene, character: Iterable[Object], preset: str | Path = ""
) -> list[Material]:
    """Children count, and all on the same rig. Returns the linked materials that cannot open."""
    chosen = load_element(preset or "opening", ["look_through", "silhouette"])
    heads = list(dict.fromkeys(rig_of(each) or each for each in character))
    heads += [each for each in scene.objects if each.find_armature() in heads]
    family = [each for each in with_children(heads) if not (RP_LOOK_HANDLE in each or is_air(each))]
    scene.view_layers[0].update()
    if not (corners := shape_corners(scene.view_layers[0], set(family))):
        raise UserError("Select the character that should stay in sight.")
    if key_of(chosen.group) == "silhouette":
        remove_look_through(scene)
        _add_silhouette(scene, family, chosen)
        return []

    # Choosing again, to open new walls or follow someone else, keeps the hole's values.
    kept = scene.get(RP_LOOK_THROUGH) if not preset else None
    group = scene.pop(RP_LOOK_THROUGH) if isinstance(kept, NodeTree) else _new_group(chosen)
    remove_look_through(scene)
    scene[RP_LOOK_THROUGH] = group
    _follow(scene, family, corners)
    for each in family:
        if each.is_editable and RP_STAYS_SHUT not in each:
            each[RP_STAYS_SHUT], each[RP_LOOK_CHARACTER] = 1.0, True
            each.update_tag()
    hold_bounces(scene, "air")
    return open_walls(_walls_of(scene, family), group)


def open_added(scene: Scene, objects: Iterable[Object]) -> None:
    """After these have gained materials of ours, such as those of an outline."""
    if isinstance(group := scene.get(RP_LOOK_THROUGH), NodeTree):
        open_walls([each for each in objects if RP_STAYS_SHUT not in each], group)


def _walls_of(scene: Scene, family: list[Object]) -> list[Object]:
    behind = _walls_of(scene.background_set, family) if scene.background_set else []
    placed = with_instanced(each for each in scene.objects if each not in family)
    return [each for each in placed if each not in family] + behind


def remove_look_through(scene: Scene) -> None:
    discard(scene, [each for each in scene.objects if RP_LOOK_HANDLE in each])
    withdraw(scene, "look_centre", "look_radius")
    if (held := scene.pop(RP_LOOK_THROUGH, None)) and not any(
        s.get(RP_LOOK_THROUGH) == held for s in bpy.data.scenes
    ):
        if isinstance(held, NodeTree):
            shut_walls(held)
        bpy.data.batch_remove([held])
    for each in [each for each in scene.objects if RP_LOOK_CHARACTER in each]:
        del each[RP_LOOK_CHARACTER]
        each.pop(RP_STAYS_SHUT, None)
        each.update_tag()
    release_layers(scene)


def drop_deleted() -> list[tuple[Collection, Object]]:
    """Delete leaves an object in a silhouette's collection, since that is in no scene."""
    held = {scene.get(RP_LOOK_THROUGH) for scene in bpy.data.scenes}
    lists = [each for each in held if isinstance(each, Collection) and each.is_editable]
    gone = [(members, obj) for members in lists for obj in members.objects if not obj.users_scene]
    for members, obj in gone:
        members.objects.unlink(obj)
    return gone


def _add_silhouette(scene: Scene, family: list[Object], preset: ElementPreset) -> None:
    members = scene[RP_LOOK_THROUGH] = bpy.data.collections.new("Look-through Character")
    for each in family:
        members.objects.link(each)
    ghost = add_cards(scene, "Look-through", preset, 0, None)
    # It lies before the lens, where it would take every click.
    ghost[RP_LOOK_HANDLE] = ghost.hide_select = True
    write_inputs(ghost.modifiers[0], {"character": members})


def _new_group(preset: ElementPreset) -> NodeTree:
    """A wrapper around the preset's group, so that all the walls share one set of values."""
    tree = bpy.data.node_groups.new("Look-through", "ShaderNodeTree")
    tree.interface.new_socket("Shader", in_out="INPUT", socket_type="NodeSocketShader")
    for name, kind in (("Shader", "NodeSocketShader"), ("Shown", "NodeSocketFloat")):
        tree.interface.new_socket(name, in_out="OUTPUT", socket_type=kind)
    builder = TreeBuilder(tree)
    surface = builder.add("NodeGroupInput").outputs[0]
    node = builder.add("ShaderNodeGroup", node_tree=preset.group)
    builder.feed(node.inputs["Shader"], surface)
    builder.add("NodeGroupOutput", dict(enumerate(node.outputs)))
    preset.apply(node)
    arrange(tree)
    return tree


def _follow(scene: Scene, family: list[Object], corners: list[Vector]) -> None:
    """Add an empty that follows the character, and drive the hole's centre and radius from it."""
    low, high = (Vector([end(axis) for axis in zip(*corners, strict=True)]) for end in (min, max))
    centre, radius = (low + high) / 2, max(max((high - low)[:]) * _ROOM / 2, 1e-3)
    handle = bpy.data.objects.new("Look-through", None)
    handle[RP_LOOK_HANDLE], handle.empty_display_type = True, "SPHERE"
    scene.collection.objects.link(handle)
    rigs = [each if each.type == "ARMATURE" else each.find_armature() for each in family]
    rig = next((each for each in rigs if each and each.pose.bones), None)
    handle.parent = rig or family[0]
    if rig:
        # A walk may move the bones and leave the rig where it is.
        bone = min(
            moving_bones(rig), key=lambda bone: (rig.matrix_world @ bone.head - centre).length
        )
        handle.parent_type, handle.parent_bone = "BONE", bone.name
    scene.view_layers[0].update()
    handle.matrix_parent_inverse = handle.matrix_world.inverted_safe()
    handle.matrix_basis = Matrix.LocRotScale(centre[:], None, (radius,) * 3)

    place = [Transform(handle, f"LOC_{axis}") for axis in "XYZ"]
    publish(scene, "look_centre", *["world"] * 3, world=place)
    publish(scene, "look_radius", "world", world=Transform(handle, "SCALE_AVG"))
    scene.update_tag()
