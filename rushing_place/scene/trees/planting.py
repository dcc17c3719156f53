"""Adding a tree, making curves into trees, and reading one back as a preset."""

from collections.abc import Iterable, Sequence

import bpy
from bpy.types import Collection, Curve, Modifier, Object
from mathutils import Matrix, Vector

from ...blender.inputs import checked_inputs, field_named, read_inputs, reset_inputs, write_inputs
from ...blender.keyframes import has_animation
from ...blender.objects import placement
from ...errors import UserError
from ..library import modifier_with, node_group
from .species import Species, new_curve, read_splines

_GROW_WITH_THE_CURVE = ("max_scale", "size", "offset", "dab_size", "clump_size", "sway")
_NOT_OF_THE_SPECIES = ("merge_cards",)
_BARE = {"bevel_depth": 0, "extrude": 0, "bevel_object": None, "dimensions": "3D"}
_ON_SPLINES = ("NODES", "HOOK", "SOFT_BODY", "MESH_DEFORM")


def modifier_of(obj: Object | None, key: str = "tree") -> Modifier | None:
    """The object's tree modifier, or its "grove" one, or None."""
    return modifier_with(obj, key)


def tree_modifier(tree: Object) -> Modifier:
    """For an object that must be a tree."""
    if (modifier := modifier_of(tree)) is None:
        raise UserError(f"{tree.name} is not a tree.")
    return modifier


def add_tree(
    collection: Collection, species: Species, location: Sequence[float] | Vector = (0, 0, 0)
) -> Object:
    checked_inputs(node_group("tree"), species.values)
    tree = bpy.data.objects.new(species.name, new_curve(species))
    tree.location = location
    collection.objects.link(tree)
    write_inputs(add_modifier(tree, "tree"), species.values)
    return tree


def grow_along(curves: Iterable[Object], species: Species) -> None:
    """Make each curve a tree of this species, with its sizes in proportion to the curve."""
    curves = list(curves)
    checked_inputs(node_group("tree"), species.values)
    for curve in curves:
        if curve.library or curve.override_library:
            raise UserError(f"{curve.name} is linked. Make it a tree in its own file.")
    model = new_curve(species)
    usual = _trunk_length(model)
    bpy.data.curves.remove(model)
    for curve in curves:
        if not modifier_of(curve):
            _stand_upright(curve)
        modifier = modifier_of(curve) or add_modifier(curve, "tree")
        _keep_as_curve(curve, modifier)
        reset_inputs(modifier, but=_NOT_OF_THE_SPECIES)
        write_inputs(modifier, species.values)
        length = _trunk_length(curve.data)
        ratio = length / usual if length and usual else 1
        factors = dict.fromkeys(_GROW_WITH_THE_CURVE, ratio) | {"density": 1 / ratio}
        for name, factor in factors.items():
            owner, held = field_named(modifier, name)
            setattr(owner, held, getattr(owner, held) * factor)


def species_of(tree: Object, name: str) -> Species:
    values = read_inputs(tree_modifier(tree))
    values = {key: values[key] for key in values if key not in _NOT_OF_THE_SPECIES}
    if not (splines := read_splines(tree.data)):
        raise UserError(f"{tree.name} has no splines to save.")
    return Species(name, "", values, splines)


def add_modifier(obj: Object, key: str) -> Modifier:
    modifier = obj.modifiers.new(key.title(), "NODES")
    modifier.node_group = node_group(key)
    return modifier


def _keep_as_curve(obj: Object, tree: Modifier) -> None:
    """A bevel, a fill or a modifier for meshes would hand the tree a mesh, and none would grow."""
    if any(getattr(obj.data, name) != value for name, value in _BARE.items()):
        _own_data(obj)
        for name, value in _BARE.items():
            setattr(obj.data, name, value)
    keeping = [each.type in _ON_SPLINES or each.use_apply_on_spline for each in obj.modifiers]
    if False in keeping[: (place := obj.modifiers.find(tree.name))]:
        obj.modifiers.move(place, keeping.index(False))


def _own_data(obj: Object) -> None:
    if obj.data.users > 1 or not obj.data.is_editable:
        obj.data = obj.data.copy()


def _stand_upright(obj: Object) -> None:
    """A tree grows along its own Z, so apply a tilt or a stretch. The curve looks the same."""
    world = placement(obj)
    size = world.median_scale
    shape = (world.to_3x3() * (1 / size)).to_4x4() if size else Matrix()
    is_upright = shape.is_orthogonal and shape[2][2] > 0.999
    needs_axes = obj.constraints or any(each.type != "SUBSURF" for each in obj.modifiers)
    if is_upright or not size or has_animation(obj) or needs_axes:
        return
    _own_data(obj)
    obj.data.dimensions = "3D"
    obj.data.transform(shape, shape_keys=True)
    for child in obj.children:
        child.matrix_parent_inverse = shape @ child.matrix_parent_inverse
    obj.matrix_world = world @ shape.inverted_safe()


def _trunk_length(curve: Curve) -> float:
    return next((length for each in curve.splines if (length := each.calc_length()) > 1e-4), 0.0)
