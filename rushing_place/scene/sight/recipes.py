"""A material's alpha as a list of nodes, which another shader can work out where a ray has hit."""

from typing import Literal, NamedTuple

from bpy.types import ID

from ...blender.drivers import Read
from ...blender.names import RP_SHADOW_FEED
from ...blender.node_settings import Settings

HIT, READ = "HIT", "READ"
"""Steps that are no nodes: what the ray knows, and an attribute of the face that it hit."""
POSITION, NORMAL, DIRECTION, UV = range(4)
"""The outputs of `HIT`. Those of `READ` are a colour and its alpha."""


class Made(NamedTuple):
    """An output of an earlier step."""

    step: int
    output: int = 0


Value = Made | float | tuple[float, ...]


class Step(NamedTuple):
    kind: str
    settings: Settings = ()
    inputs: tuple[tuple[int, Value], ...] = ()
    followed: tuple[tuple[str, int, Read], ...] = ()
    """Settings that are animated: a path from the node, its index, and what it follows."""


class Feed(NamedTuple):
    """What a ray cannot know, so that the caster's marks must store it on its faces."""

    kind: Literal[
        "attribute",
        "colour",
        "position",
        "normal",
        "generated",
        "world_normal",
        "location",
        "random",
        "property",
        "space",
    ]
    name: str = ""
    """Of an attribute, or the path of a property."""
    block: ID | None = None
    """What has the property or the space, if the caster has not."""
    part: int = 0
    """Of a space: one of its axes, or 3 for its origin."""


class Recipe(NamedTuple):
    """Materials that differ only in what they are fed have the same one."""

    steps: tuple[Step, ...]
    alpha: Value


def feed_name(number: int) -> str:
    return f"{RP_SHADOW_FEED}_{number}"


class Draft:
    """A recipe in the making, and its feeds in the order of their numbers."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.feeds: list[Feed] = []

    def add(self, step: Step, output: int = 0) -> Made:
        self.steps += [step] * (step not in self.steps)
        return Made(self.steps.index(step), output)

    def node(self, kind: str, *inputs: Value, output: int = 0, **settings: object) -> Made:
        step = Step(f"ShaderNode{kind}", tuple(settings.items()), tuple(enumerate(inputs)))
        return self.add(step, output)

    def math(self, operation: str, *inputs: Value) -> Made:
        return self.node("Math", *inputs, operation=operation)

    def vector_math(self, operation: str, *inputs: Value) -> Made:
        output = int(operation in ("DOT_PRODUCT", "LENGTH"))
        return self.node("VectorMath", *inputs, output=output, operation=operation)

    def hit(self, output: int) -> Made:
        return self.add(Step(HIT), output)

    def read(self, name: str) -> Made:
        return self.add(Step(READ, (("name", name),)))

    def fed(self, feed: Feed) -> Made:
        self.feeds += [feed] * (feed not in self.feeds)
        return self.read(feed_name(self.feeds.index(feed)))

    def as_type(self, colour: Made, kind: str) -> Made:
        """What was read, as the output of this type that it stands for."""
        if kind == "RGBA":
            return colour
        if kind == "VECTOR":
            return self.vector_math("ADD", colour, (0, 0, 0))
        return self.vector_math("DOT_PRODUCT", colour, (1 / 3,) * 3)
