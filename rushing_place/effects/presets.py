"""Looks as preset files."""

from pathlib import Path
from typing import Any

from .. import preset_files
from ..errors import UserError
from . import effect_named
from .look import Look, Step
from .parameters import Image


def shipped_looks() -> dict[str, Path]:
    """By name, with the default first."""
    looks = preset_files.shipped("looks")
    return dict(sorted(looks.items(), key=lambda item: item[0] != "rushing-place"))


def load_look(name_or_path: str | Path) -> Look:
    path = preset_files.locate("looks", name_or_path)
    with preset_files.opened(path, ["effect"]) as document:
        return _look_from(document, path)


def _look_from(document: dict[str, Any], path: Path) -> Look:
    tables = document.get("effect", [])
    if not isinstance(tables, list) or not all(
        isinstance(table, dict) and isinstance(table.get("type"), str) for table in tables
    ):
        raise UserError(
            'Write each effect as an [[effect]] table with a line like type = "dither".'
        )
    if not tables:
        raise UserError("The preset has no [[effect]] table.")
    return Look.of(
        *(_step_from(table, path.parent) for table in tables),
        name=document["name"],
        description=document["description"],
    )


def _step_from(table: dict[str, Any], folder: Path) -> Step:
    effect = effect_named(table.pop("type"))
    for name, value in table.items():
        if isinstance(effect.parameters.get(name), Image) and isinstance(value, str) and value:
            table[name] = str(folder / value)
    return Step.of(effect.name, **table)


def save_look(look: Look, path: Path) -> None:
    """Write every value, so that the preset does not change when a default does."""
    steps = [{"type": step.effect.name, **step.values} for step in look.steps]
    preset_files.write(path, {"name": look.name, "description": look.description, "effect": steps})
