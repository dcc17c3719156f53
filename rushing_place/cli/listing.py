"""The `presets` command."""

from rich.console import Console
from rich.table import Table

from ..effects.parameters import AnyParameter, Choice, Number, Setting
from ..effects.presets import load_look, shipped_looks

console = Console(markup=False, emoji=False, highlight=False)


def list_looks() -> None:
    _print([(name, load_look(name).description) for name in shipped_looks()])


def list_values(preset: str) -> None:
    """Each value that bears on the picture, written as --set takes it."""
    look = load_look(preset)
    console.print(f"{look.name}: {look.description}" if look.description else look.name)
    rows = []
    for step in look.steps:
        rows.append(("", ""))
        for name, parameter in step.effect.parameters.items():
            if parameter.matters(step.values):
                setting = f"{step.effect.name}.{name}={_typed(step.values[name])}"
                rows.append((setting, parameter.tip + _allowed(parameter)))
    _print(rows)


def _typed(value: Setting) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def _allowed(parameter: AnyParameter) -> str:
    if isinstance(parameter, Number):
        return " ({:g} to {:g})".format(*parameter.range)
    if isinstance(parameter, Choice):
        return f" ({', '.join(parameter.options)})"
    return ""


def _print(rows: list[tuple[str, str]]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column()
    for row in rows:
        table.add_row(*row)
    console.print(table)
