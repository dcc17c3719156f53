"""What each scalar operation means, and the values of nodes that are the same for every pixel."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from .graph import Node, Op, in_order

ARITHMETIC: dict[Op, Callable[..., float]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: lambda top, bottom: top / bottom if bottom else 0,
    Op.MINIMUM: min,
    Op.MAXIMUM: max,
    Op.ABSOLUTE: abs,
    Op.FLOOR: lambda value: value // 1,
    Op.FRACT: lambda value: value % 1,
    Op.CLAMP: lambda value: min(max(value, 0), 1),
    Op.MIX: lambda low, high, amount: low * (1 - amount) + high * amount,
    Op.LESS: operator.lt,
    Op.SQRT: lambda value: math.sqrt(max(value, 0)),
    Op.LOG2: lambda value: math.log2(value) if value > 0 else 0,
    Op.EXP2: lambda value: 2 ** min(value, 127),
    Op.SINE: math.sin,
    Op.COSINE: math.cos,
    Op.ARCTAN2: math.atan2,
    Op.SWITCH: lambda index, *branches: branches[int(index)],
}


def evaluate(nodes: Sequence[Node], inputs: Mapping[str, float]) -> dict[Node, float]:
    """Scalar nodes that do not vary, rounded to float32 at each step as the compositor does."""
    values: dict[Node, float] = {}
    for each in in_order(nodes):
        if each.op is Op.CONSTANT:
            exact = each.detail
        elif each.op is Op.INPUT:
            exact = inputs[each.detail.name]
        else:
            exact = ARITHMETIC[each.op](*(values[arg] for arg in each.args))
        values[each] = float(np.float32(exact))
    return values
