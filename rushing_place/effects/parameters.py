"""Parameter declarations: the source of sockets, panels, preset checks and the reference."""

import math
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, Literal, Self, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ..errors import UserError
from ..pixel import Scalar, Texture, Vector
from ..pixel.sampling import Picture
from ..pixel.values import Value

Setting = float | bool | str
"""A value as presets hold it. Colours are "#rrggbb" and angles are in degrees."""

Texels = NDArray[np.floating]

S = TypeVar("S")
Unit = Literal["", "share", "degrees", "metres", "pixels"]

LARGEST_TEXTURE = 8192
REFERENCE_HEIGHT = 1080
"""Sizes in "pixels" are for a frame of this height, and scale with the real one."""


class Parameter(Generic[S]):
    """Read from an effect's class it is the declaration; from an effect, a symbolic value."""

    symbol: type[Value]
    name: str

    def __init__(
        self,
        default: Setting,
        *,
        tip: str,
        label: str = "",
        section: str = "",
        when: Mapping[str, tuple[Setting, ...]] | None = None,
    ) -> None:
        self.default = default
        self.tip = tip
        self.label = label
        self.section = section
        self.when = when or {}

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.label = self.label or name.replace("_", " ").title()

    @overload
    def __get__(self, effect: None, owner: type) -> Self: ...
    @overload
    def __get__(self, effect: object, owner: type) -> S: ...
    def __get__(self, effect: object, owner: type) -> Self | S:
        return self if effect is None else self.symbolic()

    def symbolic(self) -> Any:  # noqa: ANN401
        return self.symbol.input(self.name, varies=False)

    def matters(self, values: Mapping[str, Setting]) -> bool:
        """Whether it changes the picture, given the effect's other values."""
        return all(values[name] in allowed for name, allowed in self.when.items())

    def checked(self, value: object) -> Setting:
        """The value in its stored form, or an error that says what is allowed."""
        raise NotImplementedError

    def parsed(self, text: str) -> Setting:
        """The same, from text typed on a command line."""
        return self.checked(text)

    def numbers(self, value: Setting) -> tuple[float, ...]:
        """What the graph receives for a stored value."""
        return (float(value),)


class Number(Parameter[Scalar]):
    symbol = Scalar

    def __init__(
        self,
        default: float,
        *,
        tip: str,
        range: tuple[float, float] = (0, 1),
        unit: Unit = "",
        label: str = "",
        section: str = "",
        when: Mapping[str, tuple[Setting, ...]] | None = None,
    ) -> None:
        super().__init__(float(default), tip=tip, label=label, section=section, when=when)
        self.range = range
        self.unit: Unit = unit or ("share" if range == (0, 1) else "")

    def checked(self, value: object) -> float:
        low, high = self.range
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise UserError(f"must be a number from {low:g} to {high:g}, not {value!r}")
        if not low <= value <= high:
            raise UserError(f"must be from {low:g} to {high:g}, not {value}")
        return float(value)

    def parsed(self, text: str) -> float:
        try:
            return self.checked(float(text))
        except ValueError:
            return self.checked(text)

    def numbers(self, value: Setting) -> tuple[float, ...]:
        return (math.radians(float(value)) if self.unit == "degrees" else float(value),)


class Count(Number):
    """A whole number."""

    def checked(self, value: object) -> float:
        number = super().checked(value)
        if not number.is_integer():
            raise UserError(f"must be a whole number, not {value}")
        return number

    def at_least(self, least: int) -> tuple[Setting, ...]:
        """Its values from this one up, for another parameter's `when`."""
        return tuple(map(float, range(least, int(self.range[1]) + 1)))


class Toggle(Parameter[Scalar]):
    symbol = Scalar

    def checked(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise UserError(f"must be true or false, not {value!r}")
        return value

    def parsed(self, text: str) -> bool:
        words = dict.fromkeys(("true", "on", "yes", "1"), True)
        words |= dict.fromkeys(("false", "off", "no", "0"), False)
        return self.checked(words.get(text.lower(), text))


class Choice(Parameter[Scalar]):
    """One of several options, each with its tooltip. The graph receives its position."""

    symbol = Scalar

    def __init__(
        self,
        options: Mapping[str, str],
        *,
        tip: str,
        label: str = "",
        section: str = "",
        when: Mapping[str, tuple[Setting, ...]] | None = None,
    ) -> None:
        super().__init__(next(iter(options)), tip=tip, label=label, section=section, when=when)
        self.options = dict(options)
        self.labels = {option: option.replace("-", " ").title() for option in options}

    def checked(self, value: object) -> str:
        option = re.sub("[ _]", "-", str(value).lower())
        if option not in self.options:
            raise UserError(f"must be one of {', '.join(self.options)}, not {value!r}")
        return option

    def numbers(self, value: Setting) -> tuple[float, ...]:
        return (float(list(self.options).index(str(value))),)


class Colour(Parameter[Vector]):
    """The graph receives it as displayed: sRGB, from 0 to 1."""

    symbol = Vector

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch("#?[0-9a-fA-F]{6}", value):
            raise UserError(f"must be a colour such as '#1a2b3c', not {value!r}")
        return "#" + value.lower().removeprefix("#")

    def numbers(self, value: Setting) -> tuple[float, ...]:
        return tuple(byte / 255 for byte in bytes.fromhex(str(value)[1:]))


class Image(Parameter[Picture]):
    """The path of an image whose own numbers are used, or "" for the built-in one."""

    symbol = Vector

    def __init__(
        self,
        built_in: Texture,
        *,
        tip: str,
        section: str = "",
        when: Mapping[str, tuple[Setting, ...]] | None = None,
        prepare: Callable[[Texels], Texels] | None = None,
    ) -> None:
        """`prepare` turns the user's RGBA picture into the three channels that the effect reads."""
        super().__init__("", tip=tip, section=section, when=when)
        self.built_in, self.prepare = built_in, prepare

    def texels(self, path: str, picture: Texels) -> NDArray[np.float32]:
        """Three channels, from the RGBA of the file at this path."""
        picture = np.nan_to_num(picture)
        try:
            return np.asarray(
                self.prepare(picture) if self.prepare else picture[..., :3], np.float32
            )
        except UserError as error:
            raise UserError(f"Cannot use {path} as a {self.label.lower()}: {error}.") from None

    def symbolic(self) -> Picture:
        return Picture(super().symbolic(), self.built_in)

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or (value and not os.path.isfile(value)):  # noqa: PTH113
            raise UserError(f"must be the path of an image, and there is none at {value!r}")
        return value and str(Path(value).resolve())

    def numbers(self, value: Setting) -> tuple[float, ...]:
        """The built-in one's size. A back end that loads the user's puts in its own."""
        return (*self.built_in.size, 0)


def check_texture_size(name: str, width: int, height: int) -> None:
    if min(width, height) < 2:
        raise UserError(f"Cannot use {name} as a texture: it is damaged, or not an image.")
    if max(width, height) > LARGEST_TEXTURE:
        raise UserError(
            f"{name} is too large for a texture. The limit is {LARGEST_TEXTURE} pixels."
        )


AnyParameter = Number | Toggle | Choice | Colour | Image
