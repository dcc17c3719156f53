"""The values in a kernel that is being written. Arithmetic on them writes LLVM instructions.

A pixel's value is a vector, with a lane for each of several pixels side by side. LLVM spreads it
over as many of the processor's registers as it takes. Places in memory are single integers.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias

from llvmlite import ir  # type: ignore[import-untyped]

LANES = 16
FLOAT, INT32, INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
FLOATS, INTEGERS = ir.VectorType(FLOAT, LANES), ir.VectorType(INT32, LANES)
ELEMENTS = {"float32": FLOAT, "float64": ir.DoubleType(), "int32": INT32, "int64": INT64}
ELEMENTS |= {"uint8": ir.IntType(8), "uint16": ir.IntType(16)}

Operand: TypeAlias = "Register | float"
_Operator: TypeAlias = Callable[["Register", Operand], "Register"]


def _operator(on_floats: str, on_integers: str) -> _Operator:
    def apply(left: "Register", right: Operand) -> "Register":
        is_float = getattr(left.value.type, "element", None) == FLOAT
        write = getattr(left.builder, on_floats if is_float else on_integers)
        # A product and a sum may become one instruction.
        return left.made(write(left.value, left.alike(right), flags=["contract"] * is_float))

    return apply


def _comparison(sign: str) -> _Operator:
    def apply(left: "Register", right: Operand) -> "Register":
        builder = left.builder
        compare = builder.fcmp_ordered if left.value.type == FLOATS else builder.icmp_signed
        return left.made(compare(sign, left.value, left.alike(right)))

    return apply


class Register:
    """A number, a vector or a pointer."""

    def __init__(self, builder: ir.IRBuilder, value: ir.Value) -> None:
        self.builder, self.value = builder, value

    __add__ = _operator("fadd", "add")
    __sub__ = _operator("fsub", "sub")
    __mul__ = _operator("fmul", "mul")
    __truediv__ = _operator("fdiv", "sdiv")
    __lshift__, __rshift__ = _operator("", "shl"), _operator("", "ashr")
    __and__ = _operator("", "and_")
    __lt__, __gt__ = _comparison("<"), _comparison(">")

    def made(self, value: ir.Value) -> "Register":
        return Register(self.builder, value)

    def alike(self, other: Operand) -> ir.Value:
        """A plain number takes this register's type."""
        return other.value if isinstance(other, Register) else constant(self.value.type, other)

    def lanes(self, chosen: Sequence[int], more: "Register | None" = None) -> "Register":
        """A vector of these lanes, counted on into those of `more`."""
        mask = _mask(tuple(chosen))
        second = more.value if more else self.value.type(ir.Undefined)
        return self.made(self.builder.shuffle_vector(self.value, second, mask))

    def __getitem__(self, index: Operand) -> "Register":
        return self.made(self.builder.load(self.after(index).value))

    def load(self, index: Operand, count: int = LANES) -> "Register":
        """A vector of the elements from this one on."""
        kind = ir.VectorType(self.value.type.pointee, count)
        place = self.builder.bitcast(self.after(index).value, kind.as_pointer())
        return self.made(self.builder.load(place, align=1))

    def store(self, index: Operand, vector: "Register") -> None:
        place = self.builder.bitcast(self.after(index).value, vector.value.type.as_pointer())
        self.builder.store(vector.value, place, align=1)

    def cast(self, kind: str) -> "Register":
        """A pointer to the same place, as elements of this kind."""
        return self.made(self.builder.bitcast(self.value, ELEMENTS[kind].as_pointer()))

    def after(self, index: Operand) -> "Register":
        """A pointer to the element that is so many further on."""
        at = index.value if isinstance(index, Register) else INT64(index)
        return self.made(self.builder.gep(self.value, [at]))


@cache  # llvmlite writes out each lane, and remembers the text.
def constant(kind: ir.Type, number: float) -> ir.Value:
    if isinstance(kind, ir.VectorType):
        return kind([kind.element(number)] * kind.count)
    return kind(number)


@cache
def _mask(lanes: tuple[int, ...]) -> ir.Value:
    return ir.VectorType(INT32, len(lanes))(list(lanes))
