"""The graph that running an effect records, and the closed set of operations in it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from weakref import WeakValueDictionary


class Op(Enum):
    CONSTANT = auto()  # detail: the number
    INPUT = auto()  # detail: an Input

    # Channel by channel. Where the result would be undefined it is 0.
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MINIMUM = auto()
    MAXIMUM = auto()
    ABSOLUTE = auto()
    FLOOR = auto()
    FRACT = auto()
    CLAMP = auto()  # to the range 0 to 1
    MIX = auto()  # (a, b, t): exactly a at 0 and exactly b at 1

    # On scalars only.
    LESS = auto()  # 1 or 0
    SQRT = auto()
    LOG2 = auto()
    EXP2 = auto()
    SINE = auto()
    COSINE = auto()
    ARCTAN2 = auto()  # (y, x)

    DOT = auto()
    CROSS = auto()
    JOIN = auto()  # three scalars into a vector, or a vector and a scalar into an RGBA
    PART = auto()  # detail: a channel's index, or "rgb"

    SAMPLE = auto()  # (picture, offset in pixels); detail: whether bilinear
    LOOKUP = auto()  # (texel,) or (uv, the input of a Picture); detail: a Texture
    BLUR = auto()  # (picture, radius in pixels)
    SOFTEN = auto()  # (picture,)
    STEEPNESS = auto()  # (picture,), a vector
    RESIZE = auto()  # (picture, size in pixels, span); detail: whether bilinear

    SWITCH = auto()  # (parameter, one branch for each of its values), or see `unless_absent`
    CALL = auto()  # detail: a Function
    RESULT = auto()  # (call,); detail: which of the function's results

    # What the ways of reading pixels come down to, for back ends that generate code.
    FETCH = auto()  # (column, row), both whole and in range; detail: what to read


@dataclass(frozen=True)
class Input:
    """A value from outside the graph: a parameter, a pass or a function's argument."""

    name: str
    varies: bool


@dataclass(frozen=True, eq=False)
class Node:
    """One operation. Made by `node`, so equal expressions are the same object."""

    op: Op
    args: tuple["Node", ...]
    detail: Any
    channels: int
    varies: bool  # from pixel to pixel


_nodes: WeakValueDictionary[Hashable, Node] = WeakValueDictionary()


def node(op: Op, args: Sequence[Node] = (), detail: Hashable = None, channels: int = 1) -> Node:
    key = (op, tuple(args), detail, channels)
    found = _nodes.get(key)
    if found is None:
        varies = any(arg.varies for arg in args) or (isinstance(detail, Input) and detail.varies)
        found = _nodes[key] = Node(op, tuple(args), detail, channels, varies)
    return found


def constant(number: float) -> Node:
    return node(Op.CONSTANT, detail=float(number))


def in_order(
    outputs: Iterable[Node], follow: Callable[[Node], Iterable[Node]] = lambda each: each.args
) -> list[Node]:
    """Every node that the outputs need, each after its arguments."""
    done: dict[Node, None] = {}
    pending = [(output, False) for output in reversed(list(outputs))]
    while pending:
        current, ready = pending.pop()
        if ready:
            done[current] = None
        elif current not in done:
            pending.append((current, True))
            pending.extend((arg, False) for arg in reversed(list(follow(current))))
    return list(done)


def inputs_of(outputs: Iterable[Node]) -> dict[str, Node]:
    return {each.detail.name: each for each in in_order(outputs) if each.op is Op.INPUT}


def switching_inputs(outputs: Iterable[Node]) -> dict[str, Node]:
    """The inputs that choose a branch."""
    return inputs_of(each.args[0] for each in in_order(outputs) if each.op is Op.SWITCH)
