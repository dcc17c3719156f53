"""Finding work whose result is only multiplied by zero, or mixed in with no share.

Most pixels have no line near them, and few lie under every layer of marks.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ...pixel.graph import Node, Op
from .scheduling import Step, cost_of

_WORTH_A_BRANCH = 45  # by `cost_of`


class Gate(NamedTuple):
    """It is shut where this value equals this number."""

    value: Node
    number: int


class Branch(NamedTuple):
    """Work that nothing needs where its gate is shut. There its results are taken as zero."""

    gate: Gate
    work: "list[Node | Branch]"
    results: list[Node]


class Arrangement:
    """A step's work, in an order in which all that lies behind a gate is together."""

    def __init__(self, step: Step) -> None:
        nodes = [each for each in step.along_rows if not step.is_at_hand(each)]
        self._waiting = set(nodes)
        flat = _often_flat(step)
        self._users: dict[Node, list[Node]] = {}
        # The gates that all of a node's uses lie behind. A set's order would change the kernel.
        self._gates: dict[Node, list[Gate]] = {each.value: [] for each in step.stored}
        for user in reversed(nodes):
            for place, used in enumerate(user.args):
                gates = dict.fromkeys([*self._gates[user], *_gate_before(user, place, flat)])
                self._gates[used] = [each for each in self._gates.get(used, gates) if each in gates]
                self._users.setdefault(used, []).append(user)
        self.work = self._arranged(nodes, ())

    def _arranged(self, nodes: Sequence[Node], passed: tuple[Gate, ...]) -> list[Node | Branch]:
        gate = self._best_gate(nodes, passed)
        if gate is None:
            self._waiting.difference_update(nodes)
            return list(nodes)
        behind = self._behind(gate, nodes)
        needed = {gate.value, *behind}
        for each in reversed(nodes):
            needed.update(each.args if each in needed else ())
        before = [each for each in nodes if each in needed and each not in behind]
        results = [each for each in behind if any(u not in behind for u in self._users[each])]
        return [
            *self._arranged(before, (*passed, gate)),
            Branch(gate, self._arranged(list(behind), (*passed, gate)), results),
            *self._arranged([each for each in nodes if each not in needed], passed),
        ]

    def _best_gate(self, nodes: Sequence[Node], passed: Sequence[Gate]) -> Gate | None:
        savings: Counter[Gate] = Counter()
        for each in nodes:
            savings.update(dict.fromkeys(self._gates[each], cost_of(each)))
        later = self._waiting.difference(nodes)
        worthwhile = (gate for gate, saving in savings.most_common() if saving >= _WORTH_A_BRANCH)
        return next((g for g in worthwhile if g not in passed and g.value not in later), None)

    def _behind(self, gate: Gate, nodes: Sequence[Node]) -> dict[Node, None]:
        """As much as can be done in one piece, with no wait for what uses a part of it."""
        behind: dict[Node, None] = {}
        after: set[Node] = set()
        for each in nodes:
            if gate in self._gates[each] and after.isdisjoint(each.args):
                behind[each] = None
            elif any(arg in behind or arg in after for arg in each.args):
                after.add(each)
        return behind


def _gate_before(user: Node, place: int, flat: Container[Node]) -> Iterator[Gate]:
    """The gate, if any, between a node and this argument of it."""
    gate = None
    if user.op is Op.MULTIPLY:
        gate = Gate(user.args[1 - place], 0)
    elif user.op is Op.MIX and place < 2:
        gate = Gate(user.args[2], 1 - place)
    if gate and gate.value is not user.args[place] and gate.value in flat:
        yield gate


def _often_flat(step: Step) -> set[Node]:
    """A guess at which values are exactly 0 or 1 over whole areas, and so are worth testing."""
    found: set[Node] = set()
    for each in step.along_rows:
        flat = [arg in found for arg in each.args if arg.varies]
        if each.op in (Op.ADD, Op.SUBTRACT):
            is_flat = all(flat)
        else:
            is_flat = any(flat) or each.op in (Op.LESS, Op.CLAMP, Op.MAXIMUM, Op.INPUT)
        if is_flat or step.is_at_hand(each):
            found.add(each)
    return found
