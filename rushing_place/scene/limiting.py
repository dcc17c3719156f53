"""Limiting an effect to objects, and giving objects values of their own."""

from collections.abc import Iterable

from bpy.types import Collection, Node, Object, Scene

from ..effects.look import MOST_EFFECTS
from ..errors import UserError
from .compositing import mattes, stack
from .compositing.host_tree import unshared_tree


def limit_effect(
    scene: Scene, index: int, things: Iterable[Object | Collection], *, invert: bool = False
) -> None:
    """Apply the effect at this position only to these objects and collections, or to all others."""
    node = _maskable(scene, index)
    mattes.store_chosen(node, things)
    node.inputs["Chosen Objects"].default_value = bool(mattes.chosen(node))
    node.inputs["All but Chosen"].default_value = invert
    stack.refresh_passes(scene)


def change_chosen(
    scene: Scene, index: int, add: Iterable[Object | Collection] = (), drop: int | None = None
) -> None:
    """Add to an effect's objects and collections, or drop the one at a place in their list."""
    node = _maskable(scene, index)
    kept = [target for entry, target in enumerate(mattes.chosen(node)) if entry != drop]
    limit_effect(scene, index, [*kept, *add], invert=node.inputs["All but Chosen"].default_value)


def give_own_values(scene: Scene, index: int, targets: Iterable[Object | Collection]) -> Node:
    """Follow the effect with a copy of it for these objects alone. Returns the copy's node."""
    targets, node, nodes = list(targets), _maskable(scene, index), stack.effect_nodes(scene)
    if len(nodes) >= MOST_EFFECTS:
        raise UserError(f"A look holds at most {MOST_EFFECTS} effects.")
    step = stack.read_step(node)
    copy = stack.new_effect_node(node.id_data, step)
    copy.label = f"{step.effect.label}: {targets[0].name}"
    stack.set_stack(scene, [*nodes[: index + 1], copy, *nodes[index + 1 :]])
    limit_effect(scene, index + 1, targets)
    if step.values["invert_mask"] or not step.values["masked"]:
        left_out = mattes.chosen(node) if step.values["masked"] else []
        limit_effect(scene, index, [*left_out, *targets], invert=True)
    return copy


def _maskable(scene: Scene, index: int) -> Node:
    unshared_tree(scene)
    nodes = stack.effect_nodes(scene)
    if not 1 <= index < len(nodes) or "Mask" not in nodes[index].inputs:
        raise UserError(f"The look has no effect at position {index} that takes a mask.")
    return nodes[index]
