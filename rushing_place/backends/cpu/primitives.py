"""The few words that kernels are written in. Running a kernel's source writes LLVM instructions.

numba could compile that source itself, but takes far longer to infer its types than LLVM takes to
turn it into machine code. So numba is given one intrinsic, and only calls and caches the result.
"""

from collections.abc import Callable, Iterator, Sequence

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

from .registers import (
    ELEMENTS,
    FLOAT,
    FLOATS,
    INT32,
    INT64,
    INTEGERS,
    LANES,
    Operand,
    Register,
    constant,
)

_CACHE_LINE, _AHEAD = 16, 128  # in floats


class Words:
    """What a kernel's source calls, as `w`."""

    def __init__(self, builder: ir.IRBuilder) -> None:
        self._builder = builder

    def f(self, number: Operand) -> Register:
        """As a float in every lane."""
        if not isinstance(number, Register):
            return self._made(constant(FLOATS, number))
        if not isinstance(number.value.type, ir.VectorType):
            number = self.spread(number)
        kind = number.value.type
        if kind == FLOATS:
            return number
        convert = self._builder.uitofp if kind.element.width < 32 else self._builder.sitofp
        return self._made(convert(number.value, FLOATS))

    def whole(self, number: Register) -> Register:
        """Floats as integers. One that is out of range gives some integer or other."""
        converted = self._builder.fptosi(number.value, INTEGERS)
        frozen = ir.Instruction(self._builder.block, INTEGERS, "freeze", [converted])
        self._builder._insert(frozen)  # llvmlite has no word for it.
        return self._made(frozen)

    def step(self, number: Register) -> Register:
        """A float that every lane has, as a count of pixels."""
        lane = self._builder.extract_element(self.whole(number).value, INT32(0))
        return self._made(self._builder.sext(lane, INT64))

    def bits(self, number: Register) -> Register:
        """Floats as the integers that have the same bits, or the other way."""
        kind = INTEGERS if number.value.type == FLOATS else FLOATS
        return self._made(self._builder.bitcast(number.value, kind))

    def narrow(self, integers: Register, kind: str) -> Register:
        narrowed = ir.VectorType(ELEMENTS[kind], LANES)
        return self._made(self._builder.trunc(integers.value, narrowed))

    def spread(self, number: Register) -> Register:
        value = number.value
        value = self._builder.trunc(value, INT32) if value.type == INT64 else value
        vector = ir.VectorType(value.type, LANES)(ir.Undefined)
        return self._made(self._builder.insert_element(vector, value, INT32(0))).lanes([0] * LANES)

    def columns(self, first: Register) -> Register:
        return self.f(first) + self._made(FLOATS([float(lane) for lane in range(LANES)]))

    def pointer(self, address: Register, kind: str) -> Register:
        return self._made(self._builder.inttoptr(address.value, ELEMENTS[kind].as_pointer()))

    def pick(self, condition: Register, chosen: Register, otherwise: Operand) -> Register:
        """A choice with no branch."""
        choices = chosen.value, chosen.alike(otherwise)
        return self._made(self._builder.select(condition.value, *choices))

    def least(self, number: Register, other: Operand) -> Register:
        """A NaN gives way to the other, which is what keeps fetches in range."""
        if number.value.type == FLOATS:
            return self.llvm("minnum", number, other)
        return self.pick(number < other, number, other)

    def most(self, number: Register, other: Operand) -> Register:
        if number.value.type == FLOATS:
            return self.llvm("maxnum", number, other)
        return self.pick(number > other, number, other)

    def over(self, number: Register, divisor: Register) -> Register:
        """Dividing by zero gives zero, as in Blender."""
        can_divide = self._builder.fcmp_unordered("!=", divisor.value, divisor.alike(0))
        return self.pick(self._made(can_divide), number / divisor, 0)

    def llvm(self, name: str, number: Register, *others: Operand) -> Register:
        given = [number.value, *map(number.alike, others)]
        return self._call(f"llvm.{name}.v{LANES}f32", FLOATS, given)

    def index(self, number: Register) -> Register:
        return self._made(self._builder.zext(number.value, INT64))

    def vector(self, numbers: Sequence[Register]) -> Register:
        vector = ir.VectorType(numbers[0].value.type, LANES)(ir.Undefined)
        for lane, number in enumerate(numbers):
            vector = self._builder.insert_element(vector, number.value, INT32(lane))
        return self._made(vector)

    def halves(self, doubles: Register) -> Register:
        return self._made(self._builder.bitcast(doubles.value, ir.VectorType(FLOAT, 2 * LANES)))

    def any_but(self, values: Register, number: float) -> Register:
        """1 if any lane differs from the number, or else 0."""
        differs = self._builder.fcmp_unordered("!=", values.value, values.alike(number))
        lanes = self._builder.bitcast(differs, ir.IntType(LANES))
        return self.index(self._made(self._builder.icmp_unsigned("!=", lanes, lanes.type(0))))

    def stream(self, row: Register, x: Register, channels: int = 1) -> Register:
        """A vector of pixels. A kernel reads more rows at once than a processor can follow."""
        for line in range(0, channels * LANES, _CACHE_LINE):
            self.ask_for(row.after(x).after(_AHEAD * channels + line))
        return row.load(x, channels * LANES)

    def put(self, row: Register, x: Register, vector: Register) -> None:
        self.ask_for(row.after(x).after(_AHEAD), is_written=True)
        row.store(x, vector)

    def ask_for(self, place: Register, *, is_written: bool = False) -> None:
        """Have it brought into the cache. It need not exist."""
        given = [place.cast("uint8").value, INT32(int(is_written)), INT32(3), INT32(1)]
        self._call("llvm.prefetch.p0", ir.VoidType(), given)

    def mix(self, low: Register, high: Register, share: Register) -> Register:
        return low * (self.f(1) - share) + high * share

    def interleave(self, *channels: Register) -> Register:
        """Three or four channels, pixel by pixel."""
        halves = [
            first.lanes(range(2 * LANES), second)
            for first, second in (channels[:2], (channels[2], channels[-1]))
        ]
        order = [each * LANES + lane for lane in range(LANES) for each in range(len(channels))]
        return halves[0].lanes(order, halves[1])

    def fill_margins(self, row: Register, width: Register) -> None:
        row.store(-LANES, self.f(row[0]))
        row.store(width, self.f(row[width - 1]))

    def on_stack(self, count: int) -> Register:
        """Room for floats, which LLVM knows that nothing else can reach."""
        room = cgutils.alloca_once(self._builder, FLOATS, count // LANES)
        return self._made(room).cast("float32")

    def listing(self, most: int) -> "Listing":
        count, items = (cgutils.alloca_once(self._builder, INT64, each) for each in (1, most + 1))
        return Listing(self, self._made(items), self._made(count))

    def each(self, start: Operand, end: Register, step: int = 1) -> Iterator[Register]:
        """The body of a loop over this is run once, and becomes that of the kernel's loop."""
        bounds = end.alike(start), end.value, INT64(step)
        with cgutils.for_range_slice(self._builder, *bounds) as (index, _):
            yield self._made(index)

    def _call(self, name: str, result: ir.Type, given: Sequence[ir.Value]) -> Register:
        kind = ir.FunctionType(result, [each.type for each in given])
        function = cgutils.get_or_insert_function(self._builder.module, kind, name)
        return self._made(self._builder.call(function, given))

    def _made(self, value: ir.Value) -> Register:
        return Register(self._builder, value)


class Listing:
    """Integers that one loop picks out, for later ones to go through."""

    def __init__(self, words: Words, items: Register, count: Register) -> None:
        self._words, self._items, self._count = words, items, count
        count.store(0, count.made(INT64(0)))

    def add_if(self, wanted: Register, item: Register) -> None:
        """With no branch, which the processor would often guess wrongly."""
        self._items.store(self._count[0], item)
        self._count.store(0, self._count[0] + wanted)

    def __iter__(self) -> Iterator[Register]:
        return (self._items[each] for each in self._words.each(0, self._count[0]))


def written_by(source: Callable[..., None]) -> Callable[..., None]:
    """An intrinsic that takes one tuple of integers, the first three of which are addresses."""

    def build(_: BaseContext, builder: ir.IRBuilder, __: Signature, args: list[ir.Value]) -> None:
        words = Words(builder)
        given = [Register(builder, each) for each in cgutils.unpack_tuple(builder, args[0])]
        tables = map(words.pointer, given, ("int64", "int64", "float32"))
        source(words, *tables, *given[3:])

    def signed(_: Context, integers: types.Type) -> tuple[Signature, Callable[..., None]]:
        return types.none(integers), build

    made: Callable[..., None] = intrinsic(signed)
    return made
