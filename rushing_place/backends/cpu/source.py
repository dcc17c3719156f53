"""A stage as the source of one kernel, in the words of `primitives.py`.

A kernel works along each row in short runs. Its arithmetic and its scattered reads go in separate
loops that meet in arrays on the stack, so that LLVM can turn all the arithmetic into SIMD.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ...pixel.graph import Node, Op
from ..stages import PIXEL, Stage

# Short enough for the first-level cache, and no power of two, or the arrays would evict each other.
RUN = 80
HEAD = "def source(w, addresses, widths, uniforms, width, height, first, end):\n"

_TEMPLATES = {
    Op.ADD: "{0} + {1}",
    Op.SUBTRACT: "{0} - {1}",
    Op.MULTIPLY: "{0} * {1}",
    Op.DIVIDE: "w.over({0}, {1})",
    Op.MINIMUM: "w.least({0}, {1})",
    Op.MAXIMUM: "w.most({0}, {1})",
    Op.ABSOLUTE: "w.llvm('fabs', {0})",
    Op.FLOOR: "w.llvm('floor', {0})",
    Op.FRACT: "{0} - w.llvm('floor', {0})",
    Op.CLAMP: "w.least(w.most({0}, 0), 1)",
    Op.MIX: "{0} * (w.f(1) - {2}) + {1} * {2}",
    Op.LESS: "w.pick({0} < {1}, w.f(1), 0)",
    Op.SQRT: "w.llvm('sqrt', w.most({0}, 0))",
    Op.LOG2: "w.pick({0} > 0, w.llvm('log2', {0}), 0)",
    Op.EXP2: "w.llvm('exp2', {0})",
    Op.SINE: "w.llvm('sin', {0})",
    Op.COSINE: "w.llvm('cos', {0})",
    Op.ARCTAN2: "w.atan2({0}, {1})",
}
_ONE_AT_A_TIME = {Op.FETCH, Op.LOG2, Op.EXP2, Op.SINE, Op.COSINE, Op.ARCTAN2}


class Layout(NamedTuple):
    """How a picture's channels lie in its array."""

    channels: int
    dtype: str
    white: float


class KernelSource:
    """The kernel takes: addresses, the sources' widths, uniforms, width, height, first row, end.

    Addresses are those of `pictures`, then the stage's sources, then its targets: one plane for
    each channel or, given an `output`, one picture.
    """

    def __init__(self, stage: Stage, pictures: Mapping[str, Layout], output: Layout | None) -> None:
        self.stage, self.pictures, self.output = stage, pictures, output
        self.names = {each: f"v{index}" for index, each in enumerate(stage.nodes)}
        self.loops: dict[int, list[str]] = defaultdict(list)
        self.loop_of: dict[Node, int] = {}
        self.kept: dict[str, str] = {}  # values that outlive their loop, and their types
        self.indexed: dict[object, str] = {}

    def text(self) -> str:
        for each in self.stage.nodes:
            if each.varies and each not in PIXEL:
                self._compute(each)
        last = max(self.loops, default=0) // 2 * 2 + 2
        self.loops[last] += self._stores(last)

        lines = [*self._preamble(), "for y in w.each(first, end):"]
        lines += [f"    for start in w.each(0, width, {RUN}):"]
        lines += [f"        count = w.least(width - start, {RUN})"]
        lines += ["        plane, row = y * width + start, (height - 1 - y) * width + start"]
        for _, loop in sorted(self.loops.items()):
            lines += ["        for i in w.each(0, count):", *(" " * 12 + line for line in loop)]
        return HEAD + "".join(f"    {line}\n" for line in lines)

    def _preamble(self) -> list[str]:
        kinds = [layout.dtype for layout in self.pictures.values()]
        kinds += ["float32"] * len(self.stage.sources)
        kinds += [self.output.dtype] if self.output else ["float32"] * len(self.stage.stored)
        return [
            *(f"p{i} = w.pointer(addresses[{i}], '{kind}')" for i, kind in enumerate(kinds)),
            *(f"width{i} = widths[{i}]" for i in range(len(self.stage.sources))),
            *(f"{self.names[each]} = uniforms[{i}]" for i, each in enumerate(self.stage.uniforms)),
            *(f"{name}s = w.on_stack('{kind}', {RUN})" for name, kind in self.kept.items()),
        ]

    def _value(self, each: Node, loop: int) -> str:
        if each.op is Op.CONSTANT:
            return f"w.f({each.detail!r})"
        if each in PIXEL:
            return "w.f(w.int32(start + i))" if each is PIXEL[0] else "w.f(y)"
        name, made = self.names[each], self.loop_of.get(each, loop)
        if made != loop and name not in self.kept:
            self.kept[name] = "float32"
            self.loops[made].append(f"{name}s[i] = {name}")
        return name if made == loop else f"{name}s[i]"

    def _compute(self, each: Node) -> None:
        """Even loops hold arithmetic, and odd ones what must be done a pixel at a time."""
        loop = max((self.loop_of.get(arg, 0) for arg in each.args), default=0)
        direct = each.op is Op.FETCH and each.args == PIXEL
        loop += loop % 2
        if each.op is Op.INPUT:
            expression = self._input(each)
        elif direct:
            expression = f"{self._source(each)}[plane + i]"
        elif each.op is Op.FETCH:
            expression = self._fetch(each, loop)
            loop += 1
        else:
            loop += each.op in _ONE_AT_A_TIME
            expression = _TEMPLATES[each.op].format(*(self._value(a, loop) for a in each.args))
        self.loop_of[each] = loop
        self.loops[loop].append(f"{self.names[each]} = {expression}")

    def _input(self, each: Node) -> str:
        name, channel = each.detail.name.split(".")
        layout = self.pictures[name]
        index = f"(row + i) * {layout.channels} + {int(channel) % layout.channels}"
        return f"w.f(p{list(self.pictures).index(name)}[{index}]) * w.f({1 / layout.white!r})"

    def _source(self, fetch: Node) -> str:
        return f"p{len(self.pictures) + self.stage.sources.index(fetch.detail)}"

    def _fetch(self, fetch: Node, loop: int) -> str:
        source = fetch.detail
        key = (fetch.args, source.size)
        if key not in self.indexed:
            name = self.indexed[key] = f"index{len(self.indexed)}"
            self.kept[name] = "int32"
            column, row = (self._value(arg, loop) for arg in fetch.args)
            width = f"width{self.stage.sources.index(source)}"
            self.loops[loop].append(f"{name}s[i] = w.int32({row}) * {width} + w.int32({column})")
        return f"{self._source(fetch)}[{self.indexed[key]}s[i]]"

    def _stores(self, loop: int) -> list[str]:
        first = len(self.pictures) + len(self.stage.sources)
        values = [self._value(stored.value, loop) for stored in self.stage.stored]
        if self.output is None:
            return [f"p{first + c}[plane + i] = {value}" for c, value in enumerate(values)]
        channels, _, white = self.output
        lines = []
        for channel, value in enumerate(values):
            shown = _TEMPLATES[Op.CLAMP].format(value)
            shown = shown if white == 1 else f"w.int32({shown} * w.f({white}) + w.f(0.5))"
            lines.append(f"p{first}[(row + i) * {channels} + {channel}] = {shown}")
        return lines
