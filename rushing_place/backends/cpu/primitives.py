"""The few words that kernels are written in, beyond arithmetic. Each is one LLVM instruction."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

f = types.float32
int32 = types.int32


@intrinsic(prefer_literal=True)
def pointer(_: Any, address: Any, kind: Any) -> Any:
    """Unlike an array, a pointer has no negative indices to check for."""
    result = types.CPointer(getattr(types, kind.literal_value))

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(result))

    return result(address, kind), build


@intrinsic(prefer_literal=True)
def on_stack(_: Any, kind: Any, count: Any) -> Any:
    """Memory that LLVM knows nothing else can reach."""
    element = getattr(types, kind.literal_value)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_value_type(element), count.literal_value)

    return types.CPointer(element)(kind, count), build


@intrinsic
def pick(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """A choice with no branch."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(*args)

    return f(types.boolean, f, f), build


@intrinsic(prefer_literal=True)
def llvm(_: Any, name: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        function = builder.module.declare_intrinsic(f"llvm.{name.literal_value}", [args[1].type])
        return builder.call(function, [args[1]])

    return f(name, f), build
