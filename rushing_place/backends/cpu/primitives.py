"""The few words that kernels are written in. Running a kernel's source writes LLVM instructions.

numba could compile that source itself, but takes far longer to infer its types than LLVM takes to
turn it into machine code. So numba is given one intrinsic, and only calls and caches the result.
"""

import math
from collections.abc import Callable, Iterator
from typing import TypeAlias

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

_FLOAT, _INT32, _INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_ELEMENTS = {"float32": _FLOAT, "uint8": ir.IntType(8), "uint16": ir.IntType(16)}
_ELEMENTS |= {"int32": _INT32, "int64": _INT64}

Operand: TypeAlias = "Register | int"


def _operator(on_floats: str, on_integers: str) -> Callable[["Register", Operand], "Register"]:
    def apply(left: "Register", right: Operand) -> "Register":
        if left.value.type == _FLOAT:
            return left.made(getattr(left.builder, on_floats)(*left.beside(right)))
        return left.made(getattr(left.builder, on_integers)(*left.beside(right), flags=["nsw"]))

    return apply


def _comparison(sign: str) -> Callable[["Register", Operand], "Register"]:
    def apply(left: "Register", right: Operand) -> "Register":
        builder = left.builder
        compare = builder.fcmp_ordered if left.value.type == _FLOAT else builder.icmp_signed
        return left.made(compare(sign, *left.beside(right)))

    return apply


class Register:
    """A number or a pointer in the kernel that is being written."""

    def __init__(self, builder: ir.IRBuilder, value: ir.Value) -> None:
        self.builder, self.value = builder, value

    __add__ = __radd__ = _operator("fadd", "add")
    __mul__ = _operator("fmul", "mul")
    __sub__ = _operator("fsub", "sub")
    __lt__, __gt__ = _comparison("<"), _comparison(">")

    def __getitem__(self, index: Operand) -> "Register":
        loaded = self.builder.load(self._element(index))
        is_narrow = loaded.type != _FLOAT and loaded.type.width < 32
        return self.made(self.builder.zext(loaded, _INT32) if is_narrow else loaded)

    def __setitem__(self, index: Operand, given: "Register") -> None:
        element = self.value.type.pointee
        value = given.value if element == _FLOAT else self.builder.trunc(given.value, element)
        self.builder.store(value, self._element(index))

    def made(self, value: ir.Value) -> "Register":
        return Register(self.builder, value)

    def beside(self, other: Operand) -> tuple[ir.Value, ir.Value]:
        """Both, as the wider of their types."""
        if not isinstance(other, Register):
            return self.value, self.value.type(other)
        if self.value.type == other.value.type:
            return self.value, other.value
        return self.builder.sext(self.value, _INT64), self.builder.sext(other.value, _INT64)

    def _element(self, index: Operand) -> ir.Value:
        at = index.value if isinstance(index, Register) else _INT64(index)
        return self.builder.gep(self.value, [at], inbounds=True)


class Words:
    """What a kernel's source calls, as `w`."""

    def __init__(self, context: BaseContext, builder: ir.IRBuilder) -> None:
        self._context, self._builder = context, builder

    def f(self, number: Register | float) -> Register:
        if not isinstance(number, Register):
            return self._made(_FLOAT(number))
        is_float = number.value.type == _FLOAT
        return number if is_float else self._made(self._builder.sitofp(number.value, _FLOAT))

    def int32(self, number: Register) -> Register:
        convert = self._builder.fptosi if number.value.type == _FLOAT else self._builder.trunc
        return self._made(convert(number.value, _INT32))

    def pointer(self, address: Register, kind: str) -> Register:
        return self._made(self._builder.inttoptr(address.value, _ELEMENTS[kind].as_pointer()))

    def on_stack(self, kind: str, count: int) -> Register:
        """Memory that LLVM knows nothing else can reach."""
        return self._made(cgutils.alloca_once(self._builder, _ELEMENTS[kind], count))

    def pick(self, condition: Register, chosen: Register, otherwise: Operand) -> Register:
        """A choice with no branch."""
        return self._made(self._builder.select(condition.value, *chosen.beside(otherwise)))

    def least(self, number: Register, other: Operand) -> Register:
        """A NaN gives way to `other`, which is what keeps fetches in range."""
        return self.pick(number < other, number, other)

    def most(self, number: Register, other: Operand) -> Register:
        return self.pick(number > other, number, other)

    def over(self, number: Register, divisor: Register) -> Register:
        """Dividing by zero gives zero, as in Blender."""
        can_divide = self._builder.fcmp_unordered("!=", *divisor.beside(0))
        quotient = self._builder.fdiv(number.value, divisor.value)
        return self.pick(self._made(can_divide), self._made(quotient), 0)

    def llvm(self, name: str, number: Register) -> Register:
        function = self._builder.module.declare_intrinsic(f"llvm.{name}", [_FLOAT])
        return self._made(self._builder.call(function, [number.value]))

    def atan2(self, y: Register, x: Register) -> Register:
        single = types.float32
        function = self._context.get_function(math.atan2, single(single, single))
        return self._made(function(self._builder, [y.value, x.value]))

    def each(self, start: Operand, end: Register, step: int = 1) -> Iterator[Register]:
        """The body of a loop over this is run once, and becomes that of the kernel's loop."""
        stop, first = end.beside(start)
        with cgutils.for_range_slice(self._builder, first, stop, stop.type(step)) as (index, _):
            yield self._made(index)

    def either(self, condition: Register) -> Iterator[bool]:
        """Likewise the two branches of a choice: True, and then False."""
        with self._builder.if_else(condition.value) as branches:
            for branch, is_true in zip(branches, (True, False), strict=True):
                with branch:
                    yield is_true

    def _made(self, value: ir.Value) -> Register:
        return Register(self._builder, value)


def written_by(source: Callable[..., None]) -> Callable[..., None]:
    """An intrinsic that takes one tuple of integers, the first three of which are addresses."""

    def build(
        context: BaseContext, builder: ir.IRBuilder, _: Signature, args: list[ir.Value]
    ) -> ir.Value:
        words = Words(context, builder)
        given = [Register(builder, each) for each in cgutils.unpack_tuple(builder, args[0])]
        tables = map(words.pointer, given, ("int64", "int32", "float32"))
        source(words, *tables, *given[3:])
        return context.get_dummy_value()

    def signed(_: Context, integers: types.Type) -> tuple[Signature, Callable[..., ir.Value]]:
        return types.none(integers), build

    made: Callable[..., None] = intrinsic(signed)
    return made
