"""Scattering trees over a ground mesh, as instances of a few variants."""

from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Collection, Curve, Object
from mathutils import Matrix, Vector

from ...blender.inputs import checked_inputs, field_named, write_inputs
from ...blender.objects import instanced, placement
from ...errors import UserError
from ..library import node_group
from ..surfaces.bounds import corners_by_object
from .idle_variants import tie_variants
from .planting import add_modifier, add_tree, modifier_of, tree_modifier
from .species import Species

MOST_VARIANTS = 16


def scatter_trees(
    collection: Collection,
    ground: Object | None,
    trees: Sequence[Object],
    count: int = 30,
    variants: int = 3,
    metre: float = 1,
) -> Object:
    """A grove object. Each variant has its tree's curve, and another seed."""
    if ground is None or not _can_be_ground(ground):
        raise UserError("Select a mesh for the trees to stand on.")
    if ground.data and not ground.data.polygons and not ground.modifiers:
        raise UserError(f"{ground.name} has no faces for the trees to stand on.")
    if not 1 <= variants <= MOST_VARIANTS:
        raise UserError(f"A tree can have from 1 to {MOST_VARIANTS} variants.")
    checked_inputs(node_group("grove"), {"count": count})
    nursery = bpy.data.collections.new("Grove Variants")
    nursery.hide_viewport = nursery.hide_render = True
    collection.children.link(nursery)
    for tree in trees:
        seed = getattr(*field_named(tree_modifier(tree), "seed"))
        curve = _rooted(tree.data)
        for number in range(variants):
            variant = tree.copy()
            variant.data, variant.scale = curve, placement(tree).to_scale()
            variant.parent, variant.hide_viewport, variant.hide_render = None, False, False
            variant.location, variant.rotation_euler = (len(nursery.objects) * 12, 0, 0), (0, 0, 0)
            nursery.objects.link(variant)
            # Renderers flatten nested instances, so each card of each tree would be an object.
            values = {"seed": (seed + number * 101) % 1_000_000, "merge_cards": True}
            write_inputs(tree_modifier(variant), values)
    grove = bpy.data.objects.new("Grove", bpy.data.meshes.new("Grove"))
    tie_variants(grove, nursery)
    collection.objects.link(grove)
    values = {"ground": ground, "trees": nursery, "count": count, "spacing": 3 * metre}
    write_inputs(add_modifier(grove, "grove"), values)
    return grove


def share_out(grove: Object, grounds: Sequence[Object]) -> Object:
    """Spread a grove's count over these, by area, with a copy of it for each. Returns it."""
    grounds = list(filter(_can_be_ground, grounds))
    if len(grounds) < 2:
        return grove
    corners = corners_by_object(bpy.context.view_layer, set(grounds))
    areas = np.cumsum([_plan_area(corners[each]) + 1e-9 for each in grounds])
    total = getattr(*field_named(grove.modifiers[0], "count"))
    counts = np.diff(np.rint(areas / areas[-1] * total), prepend=0).astype(int).tolist()
    shares = [(ground, count) for ground, count in zip(grounds, counts, strict=True) if count]
    for seed, (ground, count) in enumerate(shares):
        part = grove.copy() if seed else grove
        if seed:
            grove.users_collection[0].objects.link(part)
        write_inputs(part.modifiers[0], {"ground": ground, "count": count, "seed": seed})
    return grove


def scatter_species(
    collection: Collection,
    ground: Object | None,
    species: Species,
    count: int = 30,
    variants: int = 3,
    metre: float = 1,
) -> Object:
    model = add_tree(collection, species)
    model.scale = (metre,) * 3
    try:
        return scatter_trees(collection, ground, [model], count, variants, metre)
    finally:
        bpy.data.objects.remove(model)


def _can_be_ground(obj: Object) -> bool:
    return (obj.type == "MESH" or bool(instanced(obj))) and not modifier_of(obj, "grove")


def _plan_area(corners: list[Vector]) -> float:
    return float(np.ptp(np.array(corners), axis=0)[:2].prod()) if corners else 0


def _rooted(curve: Curve) -> Curve:
    """A grove plants origins. If the trunk begins elsewhere, this is a copy that is moved there."""
    trunk = next((each for each in curve.splines if each.calc_length() > 1e-4), None)
    if not trunk:
        return curve
    root = (trunk.bezier_points or trunk.points)[0].co.to_3d()
    if root.length < trunk.calc_length() / 10:
        return curve
    copy = curve.copy()
    copy.transform(Matrix.Translation((-root)[:]))
    return copy
