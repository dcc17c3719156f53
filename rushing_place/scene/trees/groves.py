"""Scattering trees over a ground mesh, as instances of a few variants."""

from collections.abc import Sequence

import bpy
from bpy.types import Collection, Object

from ...blender.inputs import checked_inputs, field_named, write_inputs
from ...errors import UserError
from ..library import node_group
from .planting import add_modifier, add_tree, modifier_of, tree_modifier
from .species import Species

MOST_VARIANTS = 16


def scatter_trees(
    collection: Collection,
    ground: Object | None,
    trees: Sequence[Object],
    count: int = 30,
    variants: int = 3,
) -> Object:
    """A grove object. Each variant shares its tree's curve, and has another seed."""
    if ground is None or ground.type != "MESH" or modifier_of(ground, "grove"):
        raise UserError("Select a mesh for the trees to stand on.")
    if not ground.data.polygons and not ground.modifiers:
        raise UserError(f"{ground.name} has no faces for the trees to stand on.")
    if not 1 <= variants <= MOST_VARIANTS:
        raise UserError(f"A tree can have from 1 to {MOST_VARIANTS} variants.")
    checked_inputs(node_group("grove"), {"count": count})
    nursery = bpy.data.collections.new("Grove Variants")
    nursery.hide_viewport = nursery.hide_render = True
    collection.children.link(nursery)
    for tree in trees:
        seed = getattr(*field_named(tree_modifier(tree), "seed"))
        for number in range(variants):
            variant = tree.copy()
            variant.parent, variant.hide_viewport, variant.hide_render = None, False, False
            variant.location, variant.rotation_euler = (len(nursery.objects) * 12, 0, 0), (0, 0, 0)
            nursery.objects.link(variant)
            # Renderers flatten nested instances, so each card of each tree would be an object.
            values = {"seed": (seed + number * 101) % 1_000_000, "merge_cards": True}
            write_inputs(tree_modifier(variant), values)
    grove = bpy.data.objects.new("Grove", bpy.data.meshes.new("Grove"))
    collection.objects.link(grove)
    write_inputs(add_modifier(grove, "grove"), {"ground": ground, "trees": nursery, "count": count})
    return grove


def scatter_species(
    collection: Collection,
    ground: Object | None,
    species: Species,
    count: int = 30,
    variants: int = 3,
) -> Object:
    model = add_tree(collection, species)
    try:
        return scatter_trees(collection, ground, [model], count, variants)
    finally:
        bpy.data.objects.remove(model)
