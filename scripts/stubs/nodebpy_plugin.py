"""A mypy plugin that lets mypy find nodebpy, and gives arithmetic on its sockets the right type.

nodebpy is not installed in this environment (see `rushing_place/cli/build_tools.py`). mypy reads
`mypy_path` before it loads a plugin, so the plugin copies nodebpy to the folder named there.
"""

import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mypy.checker import TypeChecker
from mypy.nodes import TypeInfo
from mypy.plugin import MethodContext, Plugin
from mypy.types import Instance, TupleType, Type, flatten_nested_unions, get_proper_types

_ROOT = Path(__file__).parents[2]
_COPY = _ROOT / "build" / "mypy"
_FETCH = "from rushing_place.cli.build_tools import build_tools; print(build_tools())"

_SOCKETS = "nodebpy.builder.socket"
_OPERATIONS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_ARITHMETIC = {f"__{side}{name}__" for name in _OPERATIONS for side in ("", "r")}
_COMPARISONS = {"__lt__", "__le__", "__gt__", "__ge__"}


class NodebpyPlugin(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        method = fullname.rpartition(".")[2]
        if not fullname.startswith(_SOCKETS):
            return None
        if method in _ARITHMETIC:
            return partial(_arithmetic, is_division="truediv" in method)
        return _comparison if method in _COMPARISONS else None


def _arithmetic(ctx: MethodContext, is_division: bool) -> Type:
    """nodebpy declares the type of the left operand, but builds the wider of the two."""
    operands = get_proper_types(flatten_nested_unions([ctx.type, *ctx.arg_types[0]]))
    names = {each.type.name for each in operands if isinstance(each, Instance)}
    if names == {"ColorSocket"}:
        return ctx.default_return_type
    if names & {"VectorSocket", "ColorSocket"} or any(isinstance(o, TupleType) for o in operands):
        return _socket(ctx, "VectorSocket")
    if names & {"FloatSocket", "BooleanSocket", "float"} or is_division:
        return _socket(ctx, "FloatSocket")
    return ctx.default_return_type


def _comparison(ctx: MethodContext) -> Type:
    """Shader trees have no Compare node, so in a module of shader nodes the result is 0 or 1."""
    assert isinstance(ctx.api, TypeChecker)
    imported = {symbol.fullname for symbol in ctx.api.tree.names.values()}
    is_geometry = "nodebpy.nodes.geometry" in imported
    return ctx.default_return_type if is_geometry else _socket(ctx, "FloatSocket")


def _socket(ctx: MethodContext, name: str) -> Instance:
    assert isinstance(ctx.api, TypeChecker)
    info = ctx.api.modules[_SOCKETS].names[name].node
    assert isinstance(info, TypeInfo)
    return Instance(info, [])


def _copy_nodebpy() -> None:
    fetch = [sys.executable, "-c", _FETCH]
    source = Path(subprocess.check_output(fetch, cwd=_ROOT, text=True).strip())
    stamp = _COPY / source.name  # It has the version in it.
    if not stamp.exists():
        shutil.rmtree(_COPY, ignore_errors=True)
        shutil.copytree(source, _COPY, ignore=shutil.ignore_patterns("__pycache__"))
        stamp.touch()


def plugin(version: str) -> type[Plugin]:
    _copy_nodebpy()
    return NodebpyPlugin
