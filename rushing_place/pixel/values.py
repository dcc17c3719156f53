"""Symbolic pixels. Arithmetic on them records nodes and computes nothing."""

from typing import ClassVar, NoReturn, Self, TypeVar, overload

from .graph import Input, Node, Op, constant, node


class Value:
    channels: ClassVar[int]

    def __init__(self, recorded: Node) -> None:
        self.node = recorded

    @classmethod
    def input(cls, name: str, *, varies: bool) -> Self:
        return cls(node(Op.INPUT, detail=Input(name, varies), channels=cls.channels))

    def __bool__(self) -> NoReturn:
        raise TypeError("A pixel has no value while an effect is recorded: use mix or switch")


class Numeric(Value):
    """What scalars and vectors share. A scalar beside a vector stands for all its channels."""

    def _with(self, op: Op, left: "Numeric | float", right: "Numeric | float") -> Self:
        return type(self)(channelwise(op, self.channels, left, right))

    def __add__(self, other: "Self | Scalar | float") -> Self:
        return self._with(Op.ADD, self, other)

    def __radd__(self, other: float) -> Self:
        return self._with(Op.ADD, self, other)

    def __sub__(self, other: "Self | Scalar | float") -> Self:
        return self._with(Op.SUBTRACT, self, other)

    def __rsub__(self, other: float) -> Self:
        return self._with(Op.SUBTRACT, other, self)

    def __mul__(self, other: "Self | Scalar | float") -> Self:
        return self._with(Op.MULTIPLY, self, other)

    def __rmul__(self, other: float) -> Self:
        return self._with(Op.MULTIPLY, self, other)

    def __truediv__(self, other: "Self | Scalar | float") -> Self:
        return self._with(Op.DIVIDE, self, other)

    def __rtruediv__(self, other: float) -> Self:
        return self._with(Op.DIVIDE, other, self)

    def __neg__(self) -> Self:
        return self * -1

    def __abs__(self) -> Self:
        return type(self)(channelwise(Op.ABSOLUTE, self.channels, self))


class Scalar(Numeric):
    """One number. Comparisons give masks of 1 and 0, which `&`, `|` and `~` combine."""

    channels = 1

    def __lt__(self, other: "Scalar | float") -> "Scalar":
        return self._with(Op.LESS, self, other)

    def __gt__(self, other: "Scalar | float") -> "Scalar":
        return self._with(Op.LESS, other, self)

    def __and__(self, other: "Scalar") -> "Scalar":
        return self * other

    def __or__(self, other: "Scalar") -> "Scalar":
        return self._with(Op.MAXIMUM, self, other)

    def __invert__(self) -> "Scalar":
        return 1 - self


class Vector(Numeric):
    """Three numbers: a colour, a direction, or a place in the picture with z at 0."""

    channels = 3

    @property
    def x(self) -> Scalar:
        return Scalar(_part(self.node, 0))

    @property
    def y(self) -> Scalar:
        return Scalar(_part(self.node, 1))

    @property
    def z(self) -> Scalar:
        return Scalar(_part(self.node, 2))


class Rgba(Value):
    """A vector and a scalar carried together, so that one sample or blur serves both."""

    channels = 4

    @property
    def rgb(self) -> Vector:
        joined = self.node.op is Op.JOIN
        return Vector(self.node.args[0] if joined else node(Op.PART, [self.node], "rgb", 3))

    @property
    def alpha(self) -> Scalar:
        joined = self.node.op is Op.JOIN
        return Scalar(self.node.args[1] if joined else node(Op.PART, [self.node], 3))


V = TypeVar("V", bound=Value)
N = TypeVar("N", bound=Numeric)


@overload
def lift(value: V) -> V: ...
@overload
def lift(value: float) -> Scalar: ...
def lift(value: Value | float) -> Value:
    return value if isinstance(value, Value) else Scalar(constant(value))


def vector(x: Scalar | float, y: Scalar | float, z: Scalar | float = 0) -> Vector:
    return Vector(node(Op.JOIN, [lift(part).node for part in (x, y, z)], channels=3))


def rgba(rgb: Vector, alpha: Scalar | float) -> Rgba:
    return Rgba(node(Op.JOIN, [rgb.node, lift(alpha).node], channels=4))


def channelwise(op: Op, channels: int, *operands: Value | float) -> Node:
    return node(op, [widened(operand, channels) for operand in operands], channels=channels)


def widened(operand: Value | float, channels: int) -> Node:
    recorded = lift(operand).node
    if recorded.channels == channels:
        return recorded
    if (recorded.channels, channels) != (1, 3):
        raise TypeError("In arithmetic between a vector and a scalar, the vector comes first")
    return node(Op.JOIN, [recorded] * 3, channels=3)


def _part(whole: Node, index: int) -> Node:
    return whole.args[index] if whole.op is Op.JOIN else node(Op.PART, [whole], index)
