"""A step as the source of one kernel, in the words of `primitives.py`.

A kernel works along each row in runs, and over each run with one short loop after another. The
loops meet in arrays on the stack. The last vector of a row overlaps the one before it, so that
none is partly filled.
"""

from collections.abc import Iterable, Mapping

from ...pixel.graph import Node, Op
from .expressions import Expressions, Layout, Lines
from .gathering import LOOK_AHEAD
from .loops import Loop, loops_of
from .registers import LANES
from .scheduling import Step

HEAD = "def source(w, addresses, strides, uniforms, width, height, first, end):"
# Long enough to be worth starting each loop, and short enough to stay in the cache.
_RUN = 480


class KernelSource:
    """The kernel takes: addresses, strides, uniforms, width, height, first row, end.

    Addresses are those of the step's `pictures`, then its sources, then its targets: one plane for
    each channel or, given an `output`, one picture. Each has a stride, in elements.
    """

    def __init__(self, step: Step, layouts: Mapping[str, Layout], output: Layout | None) -> None:
        self._step, self._output = step, output
        self._expressions = Expressions(step, layouts)
        self._loops = loops_of(step)
        self._unwritten = dict(enumerate(each.value for each in step.stored))
        self._last_reads = {arg: i for i, loop in enumerate(self._loops) for arg in loop.reads}
        if output:
            self._last_reads |= dict.fromkeys(self._unwritten.values(), len(self._loops) - 1)
        self._kept: dict[Node, str] = {}  # values that outlive their loop, and their arrays
        self._free: list[str] = []

    def text(self) -> str:
        made = self._expressions
        for each in self._step.nodes:
            if each not in self._step.along_rows:
                self._compute(each, made.each_row if each.varies else made.once)
        run = [f"count = w.least(width - start, {_RUN})"]
        for number, loop in enumerate(self._loops):
            run += self._loop(number, loop)
        targets = () if self._output else range(len(self._step.stored))
        margins = [f"w.fill_margins({made.target_row(index)}, width)" for index in targets]
        row = [*made.each_row.lines, *_block(f"for start in w.each(0, width, {_RUN}):", run)]
        rows = _block("for y in w.each(first, end):", [*row, *margins])
        body = [f"last = w.most(width - {LANES}, 0)", *made.once.lines, *rows]
        return "\n".join(_block(HEAD, body)) + "\n"

    def _loop(self, number: int, loop: Loop) -> list[str]:
        made, is_last = self._expressions, loop is self._loops[-1]
        made.each_vector = vector = Lines("here")
        vector.lines.append("x = w.least(start + i, last)")
        known: set[Node] = set()
        for each in loop.nodes:
            self._bring(each.args, known)
            self._compute(each, vector)
            known.add(each)
            if self._last_reads.get(each, 0) > number:
                vector.lines.append(f"{self._array_for(each)}.store(i, {made.names[each]})")
            self._store(each)
        for each in list(self._unwritten.values()) if is_last else ():
            self._bring([each], known)
            self._store(each)
        if is_last and self._output:
            vector.lines.append(made.picture_store(self._output))
        opening = []
        if loop.gate:
            self._bring([loop.gate.value], known)
            opening = [f"open{loop.depth + 1} = w.listing({_RUN // LANES})"]
            is_open = f"w.any_but({made.names[loop.gate.value]}, {loop.gate.number})"
            vector.lines.append(f"open{loop.depth + 1}.add_if({is_open}, i)")
            vector.lines += [f"{self._array_for(each)}.store(i, w.f(0))" for each in loop.cleared]
        done = [each for each in self._kept if self._last_reads[each] <= number]
        self._free += [self._kept.pop(each) for each in done]
        places = f"open{loop.depth}" if loop.depth else f"w.each(0, count, {LANES})"
        return [*opening, *_block(f"for i in {places}:", vector.lines)]

    def _compute(self, each: Node, lines: Lines) -> None:
        expression = self._expressions.of(each)
        lines.lines.append(f"{self._expressions.names[each]} = {expression}")

    def _bring(self, wanted: Iterable[Node], known: set[Node]) -> None:
        """Give this loop the values that it has not made itself."""
        vector = self._expressions.each_vector
        for each in wanted:
            if each in self._kept and each not in known:
                read = "after" if each.op is Op.JOIN else "load"  # Places are read one by one.
                name = self._expressions.names[each]
                vector.lines.append(f"{name} = {self._kept[each]}.{read}(i)")
            elif each in self._step.along_rows and each not in known:
                self._compute(each, vector)
            known.add(each)

    def _store(self, value: Node) -> None:
        made = self._expressions
        for index, each in list(self._unwritten.items()) if not self._output else ():
            if each is value:
                del self._unwritten[index]
                made.each_vector.lines.append(
                    f"w.put({made.target_row(index)}, x, {made.names[each]})"
                )

    def _array_for(self, each: Node) -> str:
        if each not in self._kept:
            if not self._free:
                self._free.append(f"kept{len(self._kept)}")
                self._expressions.once.lines.append(
                    f"{self._free[0]} = w.on_stack({_RUN + LOOK_AHEAD})"
                )
            self._kept[each] = self._free.pop()
        return self._kept[each]


def _block(head: str, lines: Iterable[str]) -> list[str]:
    return [head, *(f"    {line}" for line in lines)]
