"""Giving a look a palette."""

from collections.abc import Sequence

from ..look import Look, Step
from ..palette import Palette
from ..parameters import Setting

FIT = "fit"
PaletteChoice = Sequence[str] | None
"""What `--palette` asks for: some colours, `FIT`, or nothing."""


def palette_values(codes: Sequence[str]) -> dict[str, Setting]:
    return {"colours": len(codes), **{f"colour_{n}": code for n, code in enumerate(codes, 1)}}


def fitted_palette(codes: Sequence[str]) -> dict[str, Setting]:
    """Colours that come from the picture need no change to it."""
    return palette_values(codes) | {"contrast": 1, "stretch": 0}


def palette_index(look: Look) -> int | None:
    """The position of its last palette, which decides the colours."""
    found = [index for index, effect in enumerate(look.effects) if effect is Palette]
    return found[-1] if found else None


def with_palette(look: Look, values: dict[str, Setting]) -> Look:
    """The look with these values in its palette, which is added at the end if it has none."""
    steps, index = list(look.steps), palette_index(look)
    if index is None:
        steps.append(Step.of("palette", **values))
    else:
        steps[index] = Step.of("palette", **{**steps[index].values, **values})
    return Look.of(*steps, name=look.name, description=look.description)


def as_requested(look: Look, palette: PaletteChoice, settings: Sequence[str]) -> Look:
    """The look under `--palette` and then `--set`. A palette to be fitted has no colours yet."""
    if palette:
        look = with_palette(look, {} if palette == FIT else palette_values(palette))
    return look.with_settings(settings)
