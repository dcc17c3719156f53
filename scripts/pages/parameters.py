"""Write docs/reference/parameters.md from the effects' declarations."""

from rushing_place.effects import all_effects
from rushing_place.effects.parameters import AnyParameter, Choice, Colour, Image, Number, Setting
from scripts import ROOT

IN_BLENDER = False

PAGE = ROOT / "docs/reference/parameters.md"
_UNITS = {"degrees": "°", "metres": " m", "pixels": " px"}


def reference() -> str:
    lines = [
        "# Parameters",
        "",
        "Names as presets and `--set` take them. Every effect also has `enabled`.",
        "Sizes in px are for a frame 1080 pixels high, and scale with the real one.",
        "`scripts/pages/parameters.py` writes this page.",
    ]
    for name, effect in all_effects().items():
        lines += ["", f"## `{name}`", "", f"{effect.summary}.", ""]
        lines += ["| Name | Default | Takes | Meaning |", "|---|---|---|---|"]
        lines += [_row(each) for each in effect.parameters.values() if each.name != "enabled"]
    return "\n".join(lines) + "\n"


def _row(parameter: AnyParameter) -> str:
    meaning = parameter.tip + "."
    takes = "`#rrggbb`" if isinstance(parameter, Colour) else "`true`, `false`"
    if isinstance(parameter, Image):
        takes = "a path"
    elif isinstance(parameter, Number):
        takes = "{:g} to {:g}".format(*parameter.range) + _UNITS.get(parameter.unit, "")
    elif isinstance(parameter, Choice):
        takes = ", ".join(map(_shown, parameter.options))
        meaning += "".join(f" {_shown(name)}: {tip}." for name, tip in parameter.options.items())
    for name, allowed in parameter.when.items():
        is_count = isinstance(allowed[0], float)
        values = f"{allowed[0]:g} or more" if is_count else " or ".join(map(_shown, allowed))
        meaning += f" Needs `{name}` to be {values}."
    return f"| `{parameter.name}` | {_shown(parameter.default)} | {takes} | {meaning} |"


def _shown(value: Setting) -> str:
    return f"{value:g}" if isinstance(value, float) else f"`{str(value).lower()}`"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
