"""Cutting a scalar graph into passes over the picture, for the back ends that generate code.

A value that is read at other pixels must be stored first. Samples, look-ups and resizes become
places to read, so every back end finds them alike.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..effects.frame import FRAME_INPUTS
from ..pixel import Scalar, fract
from ..pixel.graph import Node, Op, constant, in_order, node
from .fetches import FRAME_SIZE, PIXEL, Reading, Stored, Table


class Storing:
    """What follows from the channels that a pass stores, and the nodes that it works out."""

    stored: Sequence[Stored]

    if TYPE_CHECKING:  # A field in one subclass, and worked out in the other.

        @property
        def nodes(self) -> list[Node]: ...

    @property
    def size(self) -> tuple[Node, ...]:
        return self.stored[0].size

    @property
    def radius(self) -> Node | None:
        return self.stored[0].radius

    @cached_property
    def uniforms(self) -> list[Node]:
        return [each for each in self.nodes if not each.varies and each.op is not Op.CONSTANT]

    @property
    def settings(self) -> list[Node]:
        """Everything to work out before it runs."""
        return [*self.uniforms, *self.size, *filter(None, [self.radius])]


@dataclass(frozen=True, eq=False)
class Stage(Storing):
    """Channels that one pass can write: they share a size and a blur."""

    stored: tuple[Stored, ...]

    @cached_property
    def nodes(self) -> list[Node]:
        """What varies, in order, and the values that it reads that do not."""
        return in_order((each.value for each in self.stored), lambda n: n.args if n.varies else ())

    @cached_property
    def sources(self) -> list[Stored | Table]:
        return list(dict.fromkeys(each.detail for each in self.nodes if each.op is Op.FETCH))


def plan(
    outputs: Sequence[Node],
    reading: Reading,
    widest: float = math.inf,
    kept: Iterable[Node] = (),
    most_reads: float = math.inf,
) -> list[Stage]:
    """Stages in running order, each of at most `widest` channels. The last writes the outputs.

    Values in `kept` are stored even if nothing samples them. So are those that would otherwise make
    a stage read more than `most_reads` channels and passes.
    """
    lowered: dict[Node, Node] = {}
    sizes: dict[Node, tuple[Node, ...]] = {}
    nodes = in_order(outputs)
    sampled = {each.args[0] for each in nodes if each.op in (Op.SAMPLE, Op.RESIZE)}
    sampled |= {each for each in kept if each.varies}

    @cache
    def reads(value: Node) -> frozenset[object]:
        return _reads(value, reads)

    def store(each: Node) -> None:
        lowered[each] = node(Op.FETCH, PIXEL, Stored(lowered[each], sizes[each]))

    def store_until_few(wanted: Sequence[Node]) -> None:
        while len(frozenset().union(*(reads(lowered[each]) for each in wanted))) >= most_reads:
            store(max(wanted, key=lambda each: len(reads(lowered[each]))))

    for each in nodes:
        store_until_few(each.args)
        inherited = (sizes[arg] for arg in each.args if arg.varies and arg not in PIXEL)
        sizes[each] = each.args[1:3] if each.op is Op.RESIZE else next(inherited, FRAME_SIZE)
        lowered[each] = _lower(each, [lowered[arg] for arg in each.args], sizes, reading)
        if each in sampled and not (lowered[each].op is Op.FETCH and lowered[each].args == PIXEL):
            # It is stored anyway, so later stages read it rather than work it out again.
            store(each)
        reads(lowered[each])  # Now, while its arguments are known, or it would recurse too deep.

    store_until_few(outputs)
    last = Stage(tuple(Stored(lowered[output], FRAME_SIZE) for output in outputs))
    groups: dict[Any, list[Stored]] = defaultdict(list)

    @cache
    def depth(stored: Stored) -> int:
        found = 1 + max(map(depth, _stored_sources(Stage((stored,)))), default=0)
        groups[found, stored.size, stored.radius].append(stored)
        return found

    for source in _stored_sources(last):
        depth(source)
    stages = []
    for key in sorted(groups, key=lambda key: key[0]):
        together: list[Stored] = []
        for stored in groups[key]:
            read = frozenset().union(*(reads(each.value) for each in (*together, stored)))
            if len(together) == widest or len(read) > most_reads:
                stages.append(Stage(tuple(together)))
                together = []
            together.append(stored)
        stages.append(Stage(tuple(together)))
    return [*stages, last]


def _reads(value: Node, known: Callable[[Node], frozenset[object]]) -> frozenset[object]:
    """The channels, tables and passes that a lowered value takes pixels from."""
    if not value.varies or value in PIXEL:
        return frozenset()
    if value.op is Op.INPUT:
        return frozenset([value.detail.name.split(".")[0]])
    return frozenset([value.detail] * (value.op is Op.FETCH)).union(*map(known, value.args))


def frame_numbers(given: Mapping[str, Any], width: int, height: int) -> dict[str, float]:
    """The frame's inputs that are the same for every pixel, with defaults for those not given."""
    numbers: dict[str, float] = {}
    for name, declared in FRAME_INPUTS.items():
        value = (width, height) if name == "size" else given.get(name, declared.default)
        if not declared.varies:
            parts = np.ravel(value)
            numbers |= {f"{name}.{channel}": float(part) for channel, part in enumerate(parts)}
    return numbers


def texture_numbers(key: str, width: int, height: int) -> dict[str, float]:
    return {f"{key}.0": width, f"{key}.1": height}


def _stored_sources(stage: Stage) -> list[Stored]:
    return [source for source in stage.sources if isinstance(source, Stored)]


def _lower(
    original: Node, args: list[Node], sizes: Mapping[Node, tuple[Node, ...]], reading: Reading
) -> Node:
    if original.op is Op.LOOKUP:
        texture, channel = original.detail
        place, size = [Scalar(axis) for axis in args[:2]], tuple(args[2:])
        if not size:
            table = Table(texture, channel, tuple(map(constant, texture.size)), "")
            return reading.at(table, place, texture.smooth)
        table = Table(texture, channel, size, size[0].detail.name.removesuffix(".0"))
        place = [fract(a) * Scalar(b) for a, b in zip(place, size, strict=True)]
        return reading.at(table, place, True)
    if original.op not in (Op.SAMPLE, Op.BLUR, Op.RESIZE):
        return node(original.op, args, original.detail)

    picture, *others = args
    size = sizes[original.args[0]]
    if original.op is Op.BLUR:
        return node(Op.FETCH, PIXEL, Stored(picture, size, others[0]))
    if original.op is Op.SAMPLE:
        return reading.beside(picture.detail, [Scalar(each) for each in others], original.detail)
    if original.detail:
        return reading.resized(picture.detail, others[:2], others[2:])
    return reading.picked(picture.detail, others[2:])
