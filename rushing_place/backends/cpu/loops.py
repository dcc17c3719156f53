"""Cutting a kernel's work into short loops, each of which goes over a run of pixels in turn.

One long loop would hold more values than the processor has registers, and its chains of arithmetic
would be too long for the processor to begin on the next pixels while it waits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...pixel.graph import Node, Op
from ..fetches import Table
from .scheduling import Step, cost_of
from .skipping import Arrangement, Branch, Gate

_SHORTEST, _LONGEST = 30, 70  # by `cost_of`


@dataclass
class Loop:
    depth: int
    """How many gates it lies behind."""
    nodes: list[Node] = field(default_factory=list)
    gate: Gate | None = None
    """If it has one, it lists where that is open, for the deeper loops that follow."""
    cleared: Sequence[Node] = ()
    """The results of those loops, which it sets to zero."""

    @property
    def reads(self) -> list[Node]:
        given = [arg for each in self.nodes for arg in each.args]
        return [*given, self.gate.value] if self.gate else given


def loops_of(step: Step) -> list[Loop]:
    """They hold all that changes along a row, but for what any loop can load for itself."""
    last_users = {arg: each for each in step.nodes for arg in each.args}
    loops: list[Loop] = []

    def add(work: Sequence[Node | Branch], depth: int) -> None:
        nodes: list[Node] = []
        for each in [*work, None]:
            if isinstance(each, Node):
                nodes.append(each)
                continue
            loops.extend(Loop(depth, part) for part in _cut(nodes, last_users) or [[]])
            nodes = []
            if each:
                loops[-1].gate, loops[-1].cleared = each.gate, each.results
                add(each.work, depth + 1)

    add(Arrangement(step).work, 0)
    return [each for each in loops if each.nodes or each.gate or each is loops[-1]]


def _cut(nodes: Sequence[Node], last_users: dict[Node, Node]) -> list[list[Node]]:
    """Cuts fall where few values are in use, and between finding a place and reading it."""
    pieces = _pieces(nodes)
    parts = []
    while pieces:
        taken: dict[Node, None] = {}
        cost, choices = 0, []
        for count, piece in enumerate(pieces, 1):
            if piece[0].op is Op.FETCH and piece[0].args[0] in taken:
                choices.append((0.0, count - 1))
                break
            taken |= dict.fromkeys(piece)
            cost += sum(map(cost_of, piece))
            if count == len(pieces):
                choices.append((0.0, count))
            elif cost >= _SHORTEST:
                in_use = sum(last_users.get(each, each) not in taken for each in taken)
                choices.append(((in_use + 1) / cost, count))
            if cost >= _LONGEST:
                break
        count = min(choices)[1]
        parts.append([each for piece in pieces[:count] for each in piece])
        pieces = pieces[count:]
    return parts


def _pieces(nodes: Sequence[Node]) -> list[list[Node]]:
    """The channels of one read share their work, so they stay together."""
    pieces: dict[object, list[Node]] = {}
    for each in nodes:
        key: object = each
        if each.op is Op.FETCH:
            key = each.args, isinstance(each.detail, Table) and each.detail.texture
        elif each.op is Op.INPUT:
            key = each.detail.name.split(".")[0]
        pieces.setdefault(key, []).append(each)
    return list(pieces.values())
