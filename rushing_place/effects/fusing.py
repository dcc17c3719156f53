"""A whole stack of effects as one scalar graph."""

from collections.abc import Mapping, Sequence
from functools import partial

from ..pixel.flatten import Channels, flatten, scalar_inputs
from ..pixel.graph import Node, constant
from .effect import Effect
from .frame import FRAME_INPUTS


def stack_graph(effects: Sequence[type[Effect]], fixed: Mapping[str, float]) -> Channels:
    """Red, green, blue and alpha after the last effect."""
    return stack_pictures(effects, fixed)[-1]


def own_mask(index: int) -> str:
    """The name of the input that is the mask of the effect at this position alone."""
    return f"mask {index}"


def stack_pictures(
    effects: Sequence[type[Effect]], fixed: Mapping[str, float], *, own_masks: bool = False
) -> list[Channels]:
    """The picture as it comes in, and after each effect.

    Inputs are named "depth.0" for the frame's, and "2.ink.1" for a channel of a parameter of the
    third effect. Switches on those in `fixed` keep only the branch that is taken, and frame
    inputs in it become constants. With `own_masks`, each effect reads its `own_mask`.
    """
    carried = {
        name: tuple(
            constant(fixed[each.detail.name]) if each.detail.name in fixed else each
            for each in scalar_inputs(name, declared.kind.channels, declared.varies)
        )
        for name, declared in FRAME_INPUTS.items()
    }
    for name in ("pixel", "size"):
        carried[name] = (*carried[name][:2], constant(0))
    carried["source"] = carried["image"]
    pictures = [carried["image"]]
    for index, effect in enumerate(effects):
        if own_masks:
            carried = carried | {"mask": scalar_inputs(own_mask(index), 1, varies=True)}
        channels = flatten(partial(_input, carried, index), fixed)
        carried = carried | {name: channels(output) for name, output in effect.graph().items()}
        if index == 0:
            carried["source"] = carried["image"]
        pictures.append(carried["image"])
    return pictures


def _input(carried: Mapping[str, Channels], index: int, whole: Node) -> Channels:
    name = whole.detail.name
    return carried.get(name) or scalar_inputs(f"{index}.{name}", whole.channels, varies=False)
