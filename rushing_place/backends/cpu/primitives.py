"""The few words that kernels are written in, beyond arithmetic. Each is one LLVM instruction."""

from collections.abc import Callable

from llvmlite.ir import IRBuilder, Value  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

f = types.float32
int32 = types.int32

Intrinsic = tuple[Signature, Callable[[BaseContext, IRBuilder, Signature, list[Value]], Value]]


@intrinsic(prefer_literal=True)
def pointer(_: Context, address: types.Type, kind: types.StringLiteral) -> Intrinsic:
    """Unlike an array, a pointer has no negative indices to check for."""
    result = types.CPointer(getattr(types, kind.literal_value))

    def build(context: BaseContext, builder: IRBuilder, _: Signature, args: list[Value]) -> Value:
        return builder.inttoptr(args[0], context.get_value_type(result))

    return result(address, kind), build


@intrinsic(prefer_literal=True)
def on_stack(_: Context, kind: types.StringLiteral, count: types.IntegerLiteral) -> Intrinsic:
    """Memory that LLVM knows nothing else can reach."""
    element = getattr(types, kind.literal_value)

    def build(context: BaseContext, builder: IRBuilder, _: Signature, args: list[Value]) -> Value:
        return cgutils.alloca_once(builder, context.get_value_type(element), count.literal_value)

    return types.CPointer(element)(kind, count), build


@intrinsic
def pick(_: Context, condition: types.Type, chosen: types.Type, otherwise: types.Type) -> Intrinsic:
    """A choice with no branch."""

    def build(context: BaseContext, builder: IRBuilder, _: Signature, args: list[Value]) -> Value:
        return builder.select(*args)

    return f(types.boolean, f, f), build


@intrinsic(prefer_literal=True)
def llvm(_: Context, name: types.StringLiteral, value: types.Type) -> Intrinsic:
    def build(context: BaseContext, builder: IRBuilder, _: Signature, args: list[Value]) -> Value:
        function = builder.module.declare_intrinsic(f"llvm.{name.literal_value}", [args[1].type])
        return builder.call(function, [args[1]])

    return f(name, f), build
