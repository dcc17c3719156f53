"""A graph as scalars alone, with its functions written out in place.

Back ends that generate code start from this. Work that is the same for every pixel can then be
lifted out of functions too, and channels that nobody reads disappear.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import permutations, product

from .evaluate import ARITHMETIC
from .graph import Input, Node, Op, constant, node

Channels = tuple[Node, ...]

_ZERO, _ONE = constant(0), constant(1)
_SOFT = 0.25, 0.5, 0.25


def scalar_inputs(name: str, channels: int, varies: bool) -> Channels:
    return tuple(node(Op.INPUT, detail=Input(f"{name}.{i}", varies)) for i in range(channels))


def scalar(op: Op, *args: Node) -> Node:
    """An arithmetic node, unless the answer is plain already."""
    if all(arg.op is Op.CONSTANT for arg in args):
        return constant(ARITHMETIC[op](*(arg.detail for arg in args)))
    if op is Op.MULTIPLY and _ZERO in args:
        return _ZERO
    if op is Op.MIX and args[2] in (_ZERO, _ONE):
        return args[args[2] is _ONE]
    neutral = {Op.ADD: _ZERO, Op.SUBTRACT: _ZERO, Op.MULTIPLY: _ONE, Op.DIVIDE: _ONE}.get(op)
    if args[-1] is neutral:
        return args[0]
    if args[0] is neutral and op in (Op.ADD, Op.MULTIPLY):
        return args[1]
    return node(op, args)


def flatten(
    inputs: Callable[[Node], Channels], fixed: Mapping[str, float]
) -> Callable[[Node], Channels]:
    """A function from a node to its channels. Switches on inputs in `fixed` are settled now."""
    done: dict[Node, Channels] = {}
    calls: dict[Node, Callable[[Node], Channels]] = {}

    def channels(whole: Node) -> Channels:
        if whole not in done:
            done[whole] = split(whole)
        return done[whole]

    def split(whole: Node) -> Channels:
        if whole.op is Op.CONSTANT:
            return (whole,)
        if whole.op is Op.INPUT:
            return inputs(whole)
        if whole.op is Op.RESULT:
            [call] = whole.args
            if call not in calls:
                given = dict(zip(call.detail.arguments, call.args, strict=True))
                calls[call] = flatten(lambda each: channels(given[each.detail.name]), fixed)
            return calls[call](call.detail.body[whole.detail])
        if whole.op is Op.SWITCH:
            if whole.args[0].varies:
                return channels(whole.args[2])
            [parameter] = channels(whole.args[0])
            is_either = len(whole.args) == 3
            if (value := fixed.get(parameter.detail.name)) is not None:
                return channels(whole.args[1 + int(value > 0 if is_either else value)])
            index = scalar(Op.LESS, _ZERO, parameter) if is_either else parameter
            return _split(whole, [(index,), *map(channels, whole.args[1:])])
        return _split(whole, [channels(arg) for arg in whole.args])

    return channels


def _split(whole: Node, args: list[Channels]) -> Channels:
    op, first = whole.op, args[0]
    match op:
        case Op.JOIN:
            return sum(args, ())
        case Op.PART:
            return first[:3] if whole.detail == "rgb" else (first[whole.detail],)
        case Op.DOT:
            products = (scalar(Op.MULTIPLY, *pair) for pair in zip(*args, strict=True))
            return (reduce(lambda total, term: scalar(Op.ADD, total, term), products),)
        case Op.CROSS:
            return tuple(
                scalar(Op.SUBTRACT, *(scalar(Op.MULTIPLY, first[a], args[1][b]) for a, b in pairs))
                for pairs in (((1, 2), (2, 1)), ((2, 0), (0, 2)), ((0, 1), (1, 0)))
            )
        case Op.LOOKUP:
            pairs = [part for arg in args for part in arg[:2]]
            return tuple(node(op, pairs, (whole.detail, channel)) for channel in range(3))
        case Op.SAMPLE | Op.BLUR | Op.RESIZE:
            pairs = [part for arg in args[1:] for part in arg[:2]]
            return tuple(
                node(op, (part, *pairs), whole.detail) if part.varies else part for part in first
            )
        case Op.SOFTEN:
            return tuple(scalar(Op.MAXIMUM, _weighed(part, _SOFT, _SOFT), _ZERO) for part in first)
        case Op.STEEPNESS:
            return tuple(map(_steepness, first))
        case Op.SWITCH:
            return tuple(
                node(op, (*first, *branches)) if len(set(branches)) > 1 else branches[0]
                for branches in zip(*args[1:], strict=True)
            )
    # A mix has one amount for all channels.
    return tuple(scalar(op, *(arg[i % len(arg)] for arg in args)) for i in range(whole.channels))


def _weighed(picture: Node, along_x: Sequence[float], along_y: Sequence[float]) -> Node:
    """The sum of the nine pixels around each, with three weights along each axis."""
    total = _ZERO
    for (x, across), (y, upward) in product(enumerate(along_x, -1), enumerate(along_y, -1)):
        place = picture, constant(x), constant(y)
        beside = node(Op.SAMPLE, place, False) if picture.varies else picture
        total = scalar(Op.ADD, total, scalar(Op.MULTIPLY, beside, constant(across * upward)))
    return total


def _steepness(picture: Node) -> Node:
    slopes = (_weighed(picture, *each) for each in permutations([(-1, 0, 1), (1, 2, 1)]))
    return scalar(Op.SQRT, scalar(Op.ADD, *(scalar(Op.MULTIPLY, each, each) for each in slopes)))
