"""Looks as TOML files: data, never code."""

import json
import tomllib
from pathlib import Path
from typing import Any

from ..errors import UserError, unknown
from . import effect_named
from .look import Look, Step
from .parameters import Image, Setting

FORMAT = 1
LARGEST_PRESET = 1_000_000  # bytes

_PACKAGE = Path(__file__).parents[1]
# Builds carry the presets inside the package; a checkout keeps them beside it.
PRESETS = (_PACKAGE if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent) / "presets"


def shipped_looks() -> dict[str, Path]:
    """By name, with the default first."""
    paths = sorted((PRESETS / "looks").glob("*.toml"), key=lambda path: path.stem)
    return {path.stem: path for path in sorted(paths, key=lambda p: p.stem != "rushing-place")}


def load_look(name_or_path: str | Path) -> Look:
    shipped = shipped_looks()
    path = shipped.get(str(name_or_path), Path(name_or_path))
    try:
        if not path.suffix and len(path.parts) <= 1 and not path.is_file():
            raise unknown("preset", str(name_or_path), shipped)
        with path.open("rb") as file:
            content = file.read(LARGEST_PRESET + 1)
    except OSError as error:
        raise UserError(f"Cannot read the preset {path}: {error.strerror}.") from None
    if len(content) > LARGEST_PRESET:
        raise UserError(f"{path} is not a preset: it is larger than 1 MB.")
    try:
        return _look_from(tomllib.loads(content.decode("utf-8-sig")), path)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def _look_from(document: dict[str, Any], path: Path) -> Look:
    keys = ("format", "name", "description", "effect")
    for key in document:
        if key not in keys:
            raise unknown("key", key, keys)
    if "format" not in document:
        raise UserError(f"A preset begins with 'format = {FORMAT}'.")
    if document["format"] != FORMAT:
        raise UserError(f"This version reads format {FORMAT}, not {document['format']!r}.")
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
        name=str(document.get("name", path.stem)),
        description=str(document.get("description", "")),
    )


def _step_from(table: dict[str, Any], folder: Path) -> Step:
    effect = effect_named(table.pop("type"))
    for name, value in table.items():
        if isinstance(effect.parameters.get(name), Image) and isinstance(value, str) and value:
            table[name] = str(folder / value)
    return Step.of(effect.name, **table)


def save_look(look: Look, path: Path) -> None:
    """Write every value, so that the preset does not change when a default does."""
    lines = [f"format = {FORMAT}", _line("name", look.name), _line("description", look.description)]
    for step in look.steps:
        lines += ["", "[[effect]]", _line("type", step.effect.name)]
        lines += [_line(name, value) for name, value in step.values.items()]
    unfinished = path.with_name(path.name + ".part")
    try:
        unfinished.write_text("\n".join(lines) + "\n", encoding="utf-8")
        unfinished.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write the preset {path}: {error.strerror}.") from None


def _line(key: str, value: Setting) -> str:
    # JSON's numbers, booleans and strings are TOML's too, once DEL is escaped.
    return f"{key} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", "\\u007f")
