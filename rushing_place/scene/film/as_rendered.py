"""Blender bakes what the viewport shows. These make the viewport show what a render does."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from itertools import takewhile

import bpy
from bpy.types import ID, Modifier, Node, NodeTree, Object, Scene, bpy_struct

from ...blender.keyframes import all_curves, has_animation
from ...blender.layer_collections import rendered_collections
from ...blender.originals import changed
from ...blender.scratch import scratch_data
from .reach import filmed_objects

_SIMULATING = {"CLOTH", "SOFT_BODY", "PARTICLE_SYSTEM", "COLLISION"}
# A modifier's settings for the viewport, each with its twin for renders.
_TWINS = {"show_viewport": "show_render", "levels": "render_levels", "steps": "render_steps"}
_SUBDIVIDING = {"SUBSURF", "MULTIRES"}

_Setting = tuple[bpy_struct, str, object]


@contextmanager
def as_rendered(scene: Scene, used: Collection[ID]) -> Iterator[None]:
    """For the objects that take part in simulations. Needs the scene to be the context's.

    What only the viewport shows stays, since a collider is often hidden from renders on purpose.
    """
    objects = [each for each in used if isinstance(each, Object) and _takes_part(each)]
    with ExitStack() as undo:
        for owner, name, value in [*_differences(scene, objects), *_hidden(scene, objects, used)]:
            block, path = owner.id_data, owner.path_from_id(name)
            for curve in all_curves(block, path) if has_animation(block) else ():
                undo.enter_context(changed(curve, mute=True))
            undo.enter_context(changed(owner, **{name: value}))
        shown = bpy.context.view_layer.objects.values()
        in_other_layers = set(objects).intersection(filmed_objects(scene)).difference(shown)
        for obj in in_other_layers:
            scene.collection.objects.link(obj)
            undo.callback(scene.collection.objects.unlink, obj)
        bpy.context.view_layer.update()
        yield


def other_points_causes(scene: Scene, modifiers: list[Modifier]) -> dict[Modifier, str]:
    """The simulations that have other vertices in a render than in the viewport, and why."""
    meshes = [each for each in modifiers if each.id_data.type == "MESH"]
    causes = {each: " and ".join(found) for each in meshes if (found := _suspects(scene, each))}
    if not causes:
        return {}
    in_viewport = {each: _point_count(scene, each) for each in causes}
    with as_rendered(scene, {each.id_data for each in causes}):
        return {e: cause for e, cause in causes.items() if _point_count(scene, e) != in_viewport[e]}


def match_viewport(modifier: Modifier) -> list[str]:
    """For good, in the modifiers above this one. Returns the names of those that it changed."""
    settings = [each for above in _above(modifier) for each in _twins(above)]
    for owner, name, value in settings:
        setattr(owner, name, value)
    return list(dict.fromkeys(owner.name for owner, *_ in settings))


def _takes_part(obj: Object) -> bool:
    is_force = obj.field and obj.field.type != "NONE"
    return bool(is_force or obj.rigid_body or obj.rigid_body_constraint or _feeding(obj))


def _simulates(obj: Object) -> bool:
    return any(each.type != "COLLISION" and _is_simulating(each) for each in obj.modifiers)


def _is_simulating(modifier: Modifier) -> bool:
    return modifier.type in _SIMULATING or bool(getattr(modifier, "bakes", None))


def _feeding(obj: Object) -> list[Modifier]:
    """Its modifiers down to the last that simulates or collides."""
    stack = list(obj.modifiers)
    while stack and not _is_simulating(stack[-1]):
        stack.pop()
    return stack


def _above(modifier: Modifier) -> list[Modifier]:
    return list(takewhile(lambda each: each != modifier, modifier.id_data.modifiers))


def _suspects(scene: Scene, modifier: Modifier) -> list[str]:
    above = _above(modifier)
    found = [f"the modifier {each.name!r}" for each in above if any(_of_modifier(each))]
    return [*found, "Simplify"] if any(_is_simplified(scene, each) for each in above) else found


def _differences(scene: Scene, objects: list[Object]) -> Iterator[_Setting]:
    feeding = {each for obj in objects for each in _feeding(obj)}
    for modifier in feeding:
        yield from _of_modifier(modifier)
    if any(_is_simplified(scene, each) for each in feeding):
        # The limit is the whole scene's, and other meshes would be slow at their full levels.
        limit = scene.render.simplify_subdivision
        for modifier in {each for obj in bpy.data.objects for each in obj.modifiers} - feeding:
            if modifier.type in _SUBDIVIDING and modifier.levels > limit:
                yield modifier, "levels", limit
        yield scene.render, "simplify_subdivision", scene.render.simplify_subdivision_render


def _is_simplified(scene: Scene, modifier: Modifier) -> bool:
    """Whether Simplify's two limits would leave it with different levels."""
    render = scene.render
    if not (render.use_simplify and modifier.type in _SUBDIVIDING and modifier.show_render):
        return False
    limits = render.simplify_subdivision, render.simplify_subdivision_render
    return len({min(modifier.render_levels, each) for each in limits}) > 1


def _of_modifier(modifier: Modifier) -> Iterator[_Setting]:
    yield from _twins(modifier)
    if modifier.type == "NODES" and modifier.node_group and modifier.show_render:
        # Muted, such a node gives False.
        yield from ((node, "mute", True) for node in _viewport_tests(modifier.node_group))


def _twins(modifier: Modifier) -> Iterator[tuple[Modifier, str, object]]:
    for name, twin in _TWINS.items():
        if hasattr(modifier, twin) and getattr(modifier, name) != getattr(modifier, twin):
            yield modifier, name, getattr(modifier, twin)


def _viewport_tests(tree: NodeTree) -> Iterator[Node]:
    for node in [each for each in tree.nodes if not each.mute]:
        if node.bl_idname == "GeometryNodeIsViewport":
            yield node
        elif node.type == "GROUP" and node.node_tree:
            yield from _viewport_tests(node.node_tree)


def _hidden(scene: Scene, objects: list[Object], used: Collection[ID]) -> Iterator[_Setting]:
    """With whatever instances them, and the collections that hold either."""
    instancers = [each for each in used if isinstance(each, Object) and each.instance_collection]
    wanted = set(objects)
    wanted |= {each for each in instancers if wanted & {*each.instance_collection.all_objects}}
    for obj in wanted:
        is_keyed = bool(all_curves(obj, "hide_viewport"))
        # A collider that is keyed in both comes and goes as it does in a render.
        comes_and_goes = is_keyed and all_curves(obj, "hide_render") and not _simulates(obj)
        if (obj.hide_viewport or is_keyed) and not comes_and_goes:
            yield obj, "hide_viewport", False
    collections = {each for layer in scene.view_layers for each in rendered_collections(layer)}
    for each in collections.union(each for each in used if isinstance(each, bpy.types.Collection)):
        if each.hide_viewport and wanted.intersection(each.all_objects):
            yield each, "hide_viewport", False


def _point_count(scene: Scene, modifier: Modifier) -> int:
    """Of the mesh that comes to this modifier, counted on a copy that simulates nothing."""
    above = {each.name for each in _above(modifier) if each.type not in _SIMULATING}
    with scratch_data():
        twin = modifier.id_data.copy()
        twin.hide_viewport = False
        twin.animation_data_clear()
        for each in twin.modifiers:
            each.show_viewport &= each.name in above
        scene.collection.objects.link(twin)
        return len(twin.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices)
