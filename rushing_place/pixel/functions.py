"""Named functions and switches: the structure that a graph keeps from its source."""

import inspect
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Annotated, Any, ParamSpec, TypeVar, get_type_hints

from .graph import Node, Op, node
from .values import Scalar, V, Value, Vector, widened

P = ParamSpec("P")
R = TypeVar("R")
Offset = Annotated[Vector, "is the same for every pixel"]
"""An argument that a function samples by. The compositor is quicker if it knows that it is even."""


class Function:
    """A function of pixel values, recorded once.

    Its result and each argument is a value or a named tuple of them, whose names become sockets.
    """

    def __init__(self, python: Callable[..., Any]) -> None:
        self.python = python
        self.name = python.__name__
        self.summary = (inspect.getdoc(python) or "").split("\n\n")[0].replace("\n", " ")
        hints = get_type_hints(python)
        self.returns = hints.pop("return")
        self._given: dict[str, type] = hints
        parts = [part for each in hints.items() for part in _parts(*each).items()]
        self.arguments, self.results = dict(parts), _parts("result", self.returns)
        if len(self.arguments) < len(parts):
            raise TypeError(f"Two sockets of {self.name} would have the same name")
        self.single = issubclass(self.returns, Value)

    @cached_property
    def body(self) -> dict[str, Node]:
        """Each result, in terms of inputs named after the arguments."""
        hints = get_type_hints(self.python, include_extras=True)
        inputs = {
            name: kind.input(name, varies=hints.get(name) != Offset)
            for name, kind in self.arguments.items()
        }
        given = [
            inputs[name] if issubclass(kind, Value) else kind(*map(inputs.get, _parts(name, kind)))
            for name, kind in self._given.items()
        ]
        returned = self.python(*given)
        values = [returned] if self.single else returned
        return {name: value.node for name, value in zip(self.results, values, strict=True)}

    def call(self, given: Sequence[Value | tuple[Value, ...]]) -> Any:  # noqa: ANN401
        parts = [part for each in given for part in (each if isinstance(each, tuple) else [each])]
        kinds = self.arguments.values()
        args = [widened(part, kind.channels) for part, kind in zip(parts, kinds, strict=True)]
        call = node(Op.CALL, args, self, channels=0)
        values = [
            kind(node(Op.RESULT, [call], name, kind.channels))
            for name, kind in self.results.items()
        ]
        return values[0] if self.single else self.returns(*values)


def _parts(name: str, kind: type) -> dict[str, type[Value]]:
    return {name: kind} if issubclass(kind, Value) else get_type_hints(kind)


def function(python: Callable[P, R]) -> Callable[P, R]:
    """Keep per-pixel arithmetic as a named piece of the graph, which artists see as a group."""
    recorded = Function(python)
    signature = inspect.signature(python)

    @wraps(python)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        result: R = recorded.call(signature.bind(*args, **kwargs).args)
        return result

    return call


def switch(parameter: Scalar, *branches: V) -> V:
    """The branch that a parameter numbers, from 0. The others cost nothing.

    A number chooses between two branches, and takes the first only when it is 0. A count
    needs a branch for each value from 0.
    """
    if parameter.node.op is not Op.INPUT or parameter.node.varies:
        raise TypeError("Only a parameter itself can drive a switch")
    nodes = [parameter.node, *(branch.node for branch in branches)]
    return type(branches[0])(node(Op.SWITCH, nodes, channels=branches[0].channels))


def unless_absent(given: Scalar, picture: V, *, otherwise: V) -> V:
    """Lets the compositor skip a picture where a pass is one value, as when it is not linked.

    `otherwise` must be what the picture comes to for a pass of 0. Other back ends never take it.
    """
    if given.node.op is not Op.INPUT or not given.node.varies:
        raise TypeError("Only a pass itself can be absent")
    nodes = [given.node, otherwise.node, picture.node]
    return type(picture)(node(Op.SWITCH, nodes, channels=picture.channels))
