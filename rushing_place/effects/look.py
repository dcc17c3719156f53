"""A look: an ordered stack of effects with their values."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import cast

from ..errors import UserError
from ..pixel.graph import inputs_of
from . import effect_named
from .effect import Effect
from .frame import FRAME_INPUTS
from .fusing import stack_graph
from .levels import Levels
from .parameters import Image, Number, Setting

MOST_EFFECTS = 32

_Effects = tuple[type[Effect], ...]
_Fixed = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Step:
    effect: type[Effect]
    values: Mapping[str, Setting]

    @classmethod
    def of(cls, effect: str, /, **changes: object) -> "Step":
        """An effect at its defaults, but for the values given."""
        found = effect_named(effect)
        checked = {name: found.checked(name, value) for name, value in changes.items()}
        return cls(found, found.defaults() | checked)

    def possible_inputs(self, animated: Collection[str]) -> list[str]:
        """What it can read of the frame while only these parameters change."""
        free = {f"0.{name}.0" for name in (*animated, "enabled")}
        fixed = tuple(each for each in _switched((self,)) if each[0] not in free)
        return [*_inputs_read((self.effect,), fixed)]


@dataclass(frozen=True)
class Look:
    """Its first step is always `levels`."""

    name: str
    description: str
    steps: tuple[Step, ...]
    group: str = field(default="", compare=False)
    """Where its preset is listed, if it says: one of `presets.GROUPS`."""

    @classmethod
    def of(cls, *steps: Step, name: str = "Custom", description: str = "") -> "Look":
        if len(steps) > MOST_EFFECTS:
            raise UserError(f"A look holds at most {MOST_EFFECTS} effects, not {len(steps)}.")
        if not steps or steps[0].effect is not Levels:
            steps = (Step.of("levels"), *steps)
        return cls(name, description, steps)

    @property
    def effects(self) -> tuple[type[Effect], ...]:
        return tuple(step.effect for step in self.steps)

    def numbers(self) -> dict[str, float]:
        """Its values, under the names that `stack_graph` gives them."""
        return {
            f"{index}.{name}.{channel}": number
            for index, step in enumerate(self.steps)
            for name, parameter in step.effect.parameters.items()
            for channel, number in enumerate(parameter.numbers(step.values[name]))
        }

    def image_paths(self) -> dict[str, str]:
        """The user's own textures, under the same names."""
        return {
            f"{index}.{name}": str(value)
            for index, step in enumerate(self.steps)
            for name, value in step.values.items()
            if value and isinstance(step.effect.parameters[name], Image)
        }

    def image_parameter(self, key: str) -> Image:
        """The declaration behind one of those names."""
        index, _, name = key.partition(".")
        parameter = self.steps[int(index)].effect.parameters[name]
        assert isinstance(parameter, Image)
        return parameter

    def frame_inputs(self) -> list[str]:
        """What the look reads of the frame, with its present values."""
        return [*_inputs_read(self.effects, _switched(self.steps))]

    def reads_colours(self, *, has_haze: bool) -> bool:
        """Whether it needs more of the picture than its alpha. Smoke takes its tone from there."""
        clear_air = () if has_haze else (("haze.0", 0.0),)
        read = _channels_read(self.effects, (*_switched(self.steps), *clear_air))
        return not read.isdisjoint({"image.0", "image.1", "image.2"})

    def draws_from_passes(self) -> bool:
        """Whether it would leave out what only the picture shows, such as a title."""
        return "surface_colour" in self.frame_inputs() or not self.reads_colours(has_haze=False)

    def has_clear_paper(self) -> bool:
        """Whether its picture needs alpha even if the one that it is given has none."""
        return any(step.values["enabled"] and step.values.get("clear_paper") for step in self.steps)

    def possible_inputs(self) -> set[str]:
        """What its effects can read, each taken alone. It is what a fit goes by."""
        steps = [step for step in self.steps if step.values["enabled"]]
        return {name for step in steps for name in step.possible_inputs(())}

    def showing(self, index: int, layer: str) -> "Look":
        """A look whose picture is a layer of the effect at this position: white where it covers."""
        step = self.steps[index]
        shown = Step(step.effect.showing(layer), step.values)
        return replace(self, steps=(*self.steps[:index], shown))

    def with_settings(self, settings: Iterable[str]) -> "Look":
        """A copy changed by texts such as "dither.ink=#102030"."""
        steps = list(self.steps)
        for index, name, value in parse_settings(settings, self.effects):
            steps[index] = Step(steps[index].effect, {**steps[index].values, name: value})
        return replace(self, steps=tuple(steps))


def _switched(steps: Sequence[Step]) -> _Fixed:
    """The branch that each switch takes. A number matters only by whether it is 0."""
    return tuple(
        (f"{index}.{name}.0", float(number > 0) if isinstance(parameter, Number) else number)
        for index, step in enumerate(steps)
        for name in step.effect.switches()
        for parameter in [step.effect.parameters[name]]
        for number in parameter.numbers(step.values[name])
    )


def _find_channels(effects: _Effects, fixed: _Fixed) -> frozenset[str]:
    return frozenset(inputs_of(stack_graph(effects, dict(fixed))))


def _find_inputs(effects: _Effects, fixed: _Fixed) -> tuple[str, ...]:
    used = {key.partition(".")[0] for key in _channels_read(effects, fixed)}
    return tuple(name for name in FRAME_INPUTS if name in used)


# The live preview asks on every redraw, and upkeep after every edit.
_channels_read = cast(Callable[[_Effects, _Fixed], frozenset[str]], lru_cache(256)(_find_channels))
_inputs_read = cast(Callable[[_Effects, _Fixed], tuple[str, ...]], lru_cache(256)(_find_inputs))


def parse_settings(
    settings: Iterable[str], stack: Sequence[type[Effect]]
) -> list[tuple[int, str, Setting]]:
    """Each change as a position in the stack, a parameter and a value. All are checked first."""
    changes = []
    for setting in settings:
        path, equals, text = setting.partition("=")
        effect_name, dot, name = path.strip().replace("-", "_").partition(".")
        if not (equals and dot):
            raise UserError(f"Write a setting as EFFECT.PARAM=VALUE, not {setting!r}.")
        effect = effect_named(effect_name)
        value = effect.checked(name, text.strip(), typed=True)
        if effect not in stack:
            held = ", ".join(each.name for each in stack)
            raise UserError(f"This look has no {effect.name} effect. It has: {held}.")
        changes += [(index, name, value) for index, each in enumerate(stack) if each is effect]
    return changes
