"""One thing to read of the frame, with all that any host needs to supply it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Generic

from ...pixel.graph import Node, Op, in_order, inputs_of
from ...pixel.values import V, Value


@dataclass(eq=False)
class Pass(Generic[V]):
    """Read as an attribute of a class that declares it, it is a symbolic pixel."""

    kind: type[V]
    default: tuple[float, ...]
    """Used where a host has nothing to supply."""
    tip: str
    _: KW_ONLY
    varies: bool = True
    output: str = ""
    """Its output on Blender's Render Layers node."""
    settings: tuple[str, ...] = ()
    """The view layer's switches for that output. An AOV has none."""
    exr: tuple[str, ...] = ()
    """Its names in an EXR file, in order of preference. The first is the one written."""
    letters: str = ""
    """Its channels there, if they are not V, XYZ or RGBA."""
    is_sharp: bool = False
    """Whether it is taken with no depth of field or motion blur."""
    formula: Callable[[], V] | None = None
    """How it is worked out from ingredients, if no renderer has it."""
    needs: tuple[str, ...] = ()
    """The ingredients of which a file must have one, for the formula to be used."""
    estimate: Callable[[], V] | None = None
    """A formula that needs only the picture."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.letters = self.letters or {1: "V", 3: "XYZ", 4: "RGBA"}[self.kind.channels]

    def __get__(self, instance: object, owner: type) -> V:
        return self.kind.input(self.name, varies=self.varies)

    @cached_property
    def graph(self) -> Node | None:
        return self.formula().node if self.formula else None

    @cached_property
    def ingredients(self) -> list[str]:
        """Without the size, which every host takes from the picture."""
        return [name for name in inputs_of(filter(None, [self.graph])) if name != "size"]

    def ingredients_given(self, facts: Mapping[str, bool]) -> list[str]:
        """Those that it still reads once these have settled its switches."""

        def taken(node: Node) -> Sequence[Node]:
            is_switch = node.op is Op.SWITCH
            return [node.args[1 + facts[node.args[0].detail.name]]] if is_switch else node.args

        nodes = in_order(filter(None, [self.graph]), taken)
        read = {each.detail.name for each in nodes if each.op is Op.INPUT}
        read |= {"picture"} if "size" in read else set()
        return [name for name in self.ingredients if name in read]


def declared_in(owner: type) -> dict[str, Pass[Value]]:
    return {name: each for name, each in vars(owner).items() if isinstance(each, Pass)}
