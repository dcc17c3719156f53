"""Each node of a step as an expression, in the words of `primitives.py`."""

from collections.abc import Mapping
from typing import NamedTuple

from ...pixel.graph import Node, Op
from ..fetches import PIXEL, Stored, Table
from .gathering import TEXEL
from .reading import Grid, is_in_step
from .registers import LANES
from .scheduling import Step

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
    Op.MIX: "w.mix({0}, {1}, {2})",
    Op.LESS: "w.pick({0} < {1}, w.f(1), 0)",
    Op.SQRT: "w.llvm('sqrt', w.most({0}, 0))",
    Op.LOG2: "series.log2(w, {0})",
    Op.EXP2: "series.exp2(w, {0})",
    Op.SINE: "series.sine(w, {0})",
    Op.COSINE: "series.cosine(w, {0})",
    Op.ARCTAN2: "series.arctan2(w, {0}, {1})",
}


class Layout(NamedTuple):
    """How a picture's channels lie in its array."""

    channels: int
    dtype: str
    white: float


class Lines:
    """Lines that run equally often. What several of them need is worked out once, and named."""

    def __init__(self, prefix: str) -> None:
        self.lines: list[str] = []
        self._prefix, self._names = prefix, dict[str, str]()

    def named(self, expression: str) -> str:
        if expression not in self._names:
            self._names[expression] = f"{self._prefix}{len(self._names)}"
            self.lines.append(f"{self._names[expression]} = {expression}")
        return self._names[expression]


class Expressions:
    """They are for the vector at column `x` of row `y`, and add what they need to the lines."""

    def __init__(self, step: Step, layouts: Mapping[str, Layout]) -> None:
        self._step, self._layouts = step, layouts
        self._arrays: list[str | Stored | Table] = [*step.pictures, *step.sources]
        self._strides: dict[object, str] = {}
        self.names = {each: f"v{index}" for index, each in enumerate(step.nodes)}
        self.once, self.each_row, self.each_vector = Lines("once"), Lines("row"), Lines("here")

    def of(self, each: Node) -> str:
        if each.op is Op.CONSTANT:
            return f"w.f({each.detail!r})"
        if not each.varies:
            return f"w.f(uniforms[{self._step.uniforms.index(each)}])"
        if each in PIXEL:
            return "w.columns(x)" if each is PIXEL[0] else "w.f(y)"
        if each in self._step.loaded:
            return self._in_step(self._step.loaded[each])
        if each.op is Op.INPUT:
            return self._input(each)
        if is_in_step(each):
            return self._in_step(each.detail, *each.args[1:])
        given = [self.names[arg] for arg in each.args]
        if each.op is Op.JOIN:
            return self._place(each.detail, *given)
        if each.op is Op.FETCH:
            return self._scattered(each.detail, *given)
        return _TEMPLATES[each.op].format(*given)

    def target_row(self, index: int) -> str:
        return self._row(len(self._arrays) + index, Grid(self._step.size, is_table=False), "y")

    def picture_store(self, output: Layout) -> str:
        channels, kind, white = output
        shown = _TEMPLATES[Op.CLAMP]
        shown = shown if white == 1 else f"w.narrow(w.whole({shown} * {white} + 0.5), '{kind}')"
        values = ", ".join(shown.format(self.names[each.value]) for each in self._step.stored)
        row = self._row(len(self._arrays), output, "height - 1 - y", kind)
        return f"{row}.store(x * {channels}, w.interleave({values}))"

    def _array(self, index: int, shape: object, kind: str = "float32") -> tuple[str, str]:
        """Its pointer and its stride, which arrays of one shape share."""
        if shape not in self._strides:
            self._strides[shape] = self.once.named(f"strides[{index}]")
        return self.once.named(f"w.pointer(addresses[{index}], '{kind}')"), self._strides[shape]

    def _row(self, index: int, shape: object, y: str, kind: str = "float32") -> str:
        pointer, stride = self._array(index, shape, kind)
        return self.each_row.named(f"{pointer}.after(({y}) * {stride})")

    def _input(self, each: Node) -> str:
        name, channel = each.detail.name.split(".")
        channels, kind, white = self._layouts[name]
        row = self._row(self._arrays.index(name), name, "height - 1 - y", kind)
        pixels = self.each_vector.named(f"w.stream({row}, x * {channels}, {channels})")
        lanes = range(int(channel) % channels, channels * LANES, channels)
        return f"w.f({pixels}.lanes({lanes}))" + f" * {1 / white!r}" * (white != 1)

    def _in_step(self, source: Stored, row: Node = PIXEL[1], across: Node | None = None) -> str:
        x, y = "x", "y" if row is PIXEL[1] else f"w.step({self.names[row]})"
        if across:
            step = self.once.named(f"w.step({self.names[across]})")
            x = self.each_vector.named(f"w.least(w.most(x + {step}, -{LANES}), width)")
        return f"w.stream({self._row(self._arrays.index(source), Grid.of(source), y)}, {x})"

    def _place(self, grid: Grid, *axes: str) -> str:
        """Integers in the guise of floats, so that they are kept as any other value is."""
        column, row = (
            f"(w.whole({each}) & {grid.wrapping_bits(axis)})" for axis, each in enumerate(axes)
        )
        first = next(each for each in self._step.sources if Grid.of(each) == grid)
        _, stride = self._array(self._arrays.index(first), grid)
        return f"w.bits({row} * w.spread({stride}) + {column} * {TEXEL if grid.is_table else 1})"

    def _scattered(self, source: Stored | Table, *given: str) -> str:
        whole = source._replace(channel=0) if isinstance(source, Table) else source
        plane, stride = self._array(self._arrays.index(whole), Grid.of(source))
        if len(given) == 1:
            channel = source.channel if isinstance(source, Table) else 0
            return f"gathering.nearest(w, {plane}.after({channel}), {given[0]})"
        arguments = ", ".join(["w", plane, stride, *given])
        if isinstance(source, Stored):
            return f"gathering.between_pixels({arguments})"
        texel = self.each_vector.named(f"gathering.between_texels({arguments})")
        return f"{texel}[{source.channel}]"
