"""Adding, finding and removing the outline modifier."""

from collections.abc import Iterable

from bpy.types import Modifier, NodeTree, Object, Scene

from ...blender.aovs import keep_aov
from ...blender.bounces import hold_bounces, holds_bounces, release_bounces
from ...blender.inputs import checked_inputs, field_named, write_inputs
from ...blender.keyframes import all_curves
from ...blender.names import RP_HULL, RP_REPLAYED
from ...blender.objects import with_children, with_instanced
from ...errors import UserError
from ..compositing.host_tree import find_look_tree
from ..compositing.layers import picture_layers
from ..compositing.stack import refresh_passes
from ..library import modifiers_with, node_group
from ..look import has_look
from ..sight.marking import keep_marks
from ..surfaces.inheriting import is_inherited
from ..surfaces.shown_objects import keep_hidden_out
from .adaptive import keep_adaptive_node
from .copies import drop_inherited, groups_to_inherit, own_outlines
from .instancers import keep_instances

_KEY = "mesh_outline"
_SURFACES = {"MESH", "CURVE", "SURFACE", "FONT"}


def outlines_of(obj: Object) -> list[Modifier]:
    return modifiers_with(obj, _KEY)


def shown_outline(obj: Object | None) -> Modifier | None:
    """The outline that stands for an object: its own, or else the first among its children."""
    if obj is None:
        return None
    found = (each for part in obj.children_recursive for each in own_outlines(part))
    return own[0] if (own := own_outlines(obj)) else next(found, None)


def add_outline(scene: Scene, objects: Iterable[Object], **values: object) -> list[str]:
    """Outline these objects and their children, or change the values of outlines that they have.

    `values` are the modifier's inputs. Returns the names of linked objects, which are skipped.
    """
    return outline_each(scene, with_children(objects), values)


def outline_each(scene: Scene, objects: Iterable[Object], values: dict[str, object]) -> list[str]:
    """The same, for these objects alone."""
    surfaces = [each for each in objects if _has_surface(each)]
    linked = [each.name for each in surfaces if each.library]
    if not surfaces:
        raise UserError("Select a mesh, a curve, text or a collection's instance, or their parent.")
    if len(linked) == len(surfaces):
        raise UserError(f"{linked[0]!r} is linked. Make a library override of it first.")
    group = node_group(_KEY)
    checked_inputs(group, values)
    for obj in (each for each in surfaces if not each.library):
        for modifier in outlines_of(obj) or [_new_modifier(obj, group)]:
            if is_inherited(modifier):
                setattr(*field_named(modifier, "inherit"), False)
                modifier.name = "Mesh Outline"
            write_inputs(modifier, values)
    keep_in_step(scene)
    keep_hidden_out()
    keep_marks()
    return linked


def remove_outline(scene: Scene, objects: Iterable[Object], *, children: bool = True) -> None:
    objects = with_children(objects) if children else objects
    outlined = [each for each in objects if not each.library and own_outlines(each)]
    if not outlined:
        raise UserError("Nothing selected has an outline that this file can remove.")
    for obj in outlined:
        for modifier in outlines_of(obj):
            if obj.override_library and modifier.is_override_data:
                modifier.show_viewport = modifier.show_render = False  # it is the library's
            else:
                obj.modifiers.remove(modifier)
    keep_in_step(scene)
    keep_hidden_out()
    keep_marks()


def scene_outlines(scene: Scene) -> list[Modifier]:
    """The outline modifiers of a scene's objects, and of the collections that those instance."""
    return [modifier for obj in with_instanced(scene.objects) for modifier in outlines_of(obj)]


def keep_in_step(scene: Scene) -> None:
    """Give the scene what its outlines need, or take that back. What is right is not touched."""
    tree = find_look_tree(scene)
    if scene.library or (tree and RP_REPLAYED in tree):
        return
    _keep_inherited(scene)
    outlines = scene_outlines(scene)
    if bool(outlines) != holds_bounces(scene, "outlines"):
        (hold_bounces if outlines else release_bounces)(scene, "outlines")
    elif not outlines:
        return
    for modifier in outlines:
        _name_collection(modifier)
        keep_instances(modifier)
    keep_adaptive_node(scene, any(map(_can_adapt, outlines)))
    shown = [each.layer for each in picture_layers(scene)]
    changed = [
        keep_aov(each, RP_HULL, bool(outlines) and each in shown) for each in scene.view_layers
    ]
    if any(changed) and has_look(scene):
        refresh_passes(scene)


def _keep_inherited(scene: Scene) -> None:
    """An instance of outlined objects has a modifier that draws their lines for its own place."""
    for empty, group in groups_to_inherit(scene).items():
        modifiers = outlines_of(empty)
        if group and not modifiers:
            modifier = _new_modifier(empty, group)
            modifier.name = "Inherited Outline"
            write_inputs(modifier, {"inherit": True})
        elif modifiers and (not group or own_outlines(empty)):
            drop_inherited(empty)


def _name_collection(modifier: Modifier) -> None:
    obj = modifier.id_data
    if obj.type == "EMPTY" and not obj.library:
        owner, name = field_named(modifier, "collection")
        if getattr(owner, name) != obj.instance_collection:
            setattr(owner, name, obj.instance_collection)


def _can_adapt(modifier: Modifier) -> bool:
    """Whether Adaptive is on, or is animated and so may be on at another frame."""
    owner, name = field_named(modifier, "adaptive")
    return bool(getattr(owner, name) or all_curves(owner.id_data, owner.path_from_id(name)))


def _has_surface(obj: Object) -> bool:
    return obj.type in _SURFACES or (obj.type == "EMPTY" and obj.instance_type == "COLLECTION")


def _new_modifier(obj: Object, group: NodeTree) -> Modifier:
    modifier = obj.modifiers.new("Mesh Outline", "NODES")
    modifier.node_group = group
    # Modifiers that are added later go before it, so that it outlines their result.
    modifier.use_pin_to_last = True
    modifier.show_group_selector = modifier.show_in_editmode = False
    return modifier
