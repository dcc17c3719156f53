"""The steps that kernels take over a graph, with no dear value worked out twice."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...pixel.graph import Node, Op, in_order
from ..fetches import PIXEL, Stored, Table
from ..stages import Stage, Storing, plan
from .reading import PlaneReading, is_in_step

# Rough costs, in additions.

_STORING = 45
_COSTS = {Op.INPUT: 6, Op.DIVIDE: 4, Op.SQRT: 4, Op.MIX: 2, Op.CLAMP: 2, Op.FRACT: 2}
_COSTS |= dict.fromkeys((Op.LOG2, Op.EXP2, Op.SINE, Op.COSINE, Op.ARCTAN2, Op.FETCH), 18)
_LOADING = 4


@dataclass(eq=False)
class Step(Storing):
    """One kernel's work, or with a radius the blurring of planes that are stored already."""

    stored: list[Stored]
    nodes: list[Node]
    """What varies, in order, and the values that it reads that do not."""
    loaded: dict[Node, Stored] = field(default_factory=dict)
    """Those of the nodes that an earlier step has stored for it."""

    def is_at_hand(self, each: Node) -> bool:
        """Whether it takes no more than one load."""
        return each in PIXEL or each in self.loaded or is_in_step(each)

    @cached_property
    def along_rows(self) -> dict[Node, None]:
        """The nodes that change along a row."""
        found: dict[Node, None] = {}
        for each in self.nodes:
            is_read = each.varies and (each.op in (Op.INPUT, Op.FETCH) or each in self.loaded)
            if each is not PIXEL[1] and (is_read or not found.keys().isdisjoint(each.args)):
                found[each] = None
        return found

    @cached_property
    def pictures(self) -> list[str]:
        inputs = (each for each in self.nodes if each.op is Op.INPUT and each.varies)
        read = (each for each in inputs if each not in PIXEL and each not in self.loaded)
        return list(dict.fromkeys(each.detail.name.split(".")[0] for each in read))

    @cached_property
    def sources(self) -> list[Stored | Table]:
        read = (each for each in self.nodes if each in self.loaded or each.op is Op.FETCH)
        found = (self.loaded.get(each, each.detail) for each in read)
        # One array holds all the channels of a table.
        whole = (each._replace(channel=0) if isinstance(each, Table) else each for each in found)
        return list(dict.fromkeys(whole))


def schedule(outputs: Sequence[Node]) -> list[Step]:
    """In running order. The last step writes the outputs."""
    blurred = [each.args[0] for each in in_order(outputs) if each.op is Op.BLUR]
    steps: list[Step] = []
    makers: dict[Stored, Step] = {}
    for stage in plan(outputs, PlaneReading(), kept=blurred):
        loaded = {} if stage.radius else _worth_loading(stage, makers)
        for stored in loaded.values():
            if stored not in makers[stored].stored:
                makers[stored].stored.append(stored)
        values = [each.value for each in stage.stored]
        steps.append(Step(list(stage.stored), _needed(values, loaded), loaded))
        for each in steps[-1].along_rows:
            if not steps[-1].is_at_hand(each) and each.op is not Op.JOIN:
                makers.setdefault(Stored(each, stage.size), steps[-1])
    return steps


def _worth_loading(stage: Stage, makers: dict[Stored, Step]) -> dict[Node, Stored]:
    """Of the values where this stage takes up earlier ones' work, those that are dear to repeat."""
    made = {each: key for each in stage.nodes if (key := Stored(each, stage.size)) in makers}
    loaded = {each: key for each, key in made.items() if key in makers[key].stored}
    at_hand = set(loaded)
    ends = set(_needed([each.value for each in stage.stored], made))
    for each in (each for each in made if each in ends):
        work = [part for part in _needed([each], at_hand) if part.varies and part not in at_hand]
        if sum(map(cost_of, work)) > _STORING:
            loaded[each], work = made[each], [each]
        at_hand.update(work)
    return loaded


def _needed(values: Sequence[Node], given: Container[Node]) -> list[Node]:
    return in_order(values, lambda each: each.args if each.varies and each not in given else ())


def cost_of(each: Node) -> int:
    return _LOADING if is_in_step(each) else _COSTS.get(each.op, 1)
