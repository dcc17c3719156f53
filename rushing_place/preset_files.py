"""Presets of every kind as TOML files: data, never code."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import UserError, unknown
from .files import replacing

FORMAT = 1
LARGEST_PRESET = 1_000_000  # bytes

_PACKAGE = Path(__file__).parent
# Builds carry the presets inside the package; a checkout keeps them beside it.
PRESETS = (_PACKAGE if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent) / "presets"


def shipped(kind: str) -> dict[str, Path]:
    """The presets in one folder of `presets/`, by name."""
    paths = sorted((PRESETS / kind).glob("*.toml"), key=lambda path: path.stem)
    return {path.stem: path for path in paths}


def locate(kind: str, name_or_path: str | Path) -> Path:
    names = shipped(kind)
    path = names.get(str(name_or_path), Path(name_or_path))
    with _reading(path):
        if not path.suffix and len(path.parts) <= 1 and not path.is_file():
            error = unknown("preset", str(name_or_path), names)
            raise UserError(f"{error} For one of your own, give its path.")
    return path


@contextmanager
def opened(path: Path, keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The document, which may have these keys and always has a name and a description.

    A UserError raised in the block gains the file's name.
    """
    with _reading(path), path.open("rb") as file:
        content = file.read(LARGEST_PRESET + 1)
    if len(content) > LARGEST_PRESET:
        raise UserError(f"{path} is not a preset: it is larger than 1 MB.")
    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {error}.") from None
    try:
        _check(document, ("format", "name", "description", *keys))
        name, description = document.get("name", path.stem), document.get("description", "")
        yield document | {"name": str(name), "description": str(description)}
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def write(path: Path, document: Mapping[str, Any]) -> None:
    """A dict in the document becomes a [table], and a list of dicts becomes [[tables]]."""
    lines, tables = [f"format = {FORMAT}"], []
    for key, value in document.items():
        if isinstance(value, dict):
            tables += ["", f"[{key}]", *map(_line, value, value.values())]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for table in value:
                tables += ["", f"[[{key}]]", *map(_line, table, table.values())]
        else:
            lines.append(_line(key, value))
    with replacing(path) as partial:
        partial.write_text("\n".join(lines + tables) + "\n", encoding="utf-8")


def images_of(path: Path) -> list[Path]:
    """The copies of images that were saved beside a preset."""
    pattern = re.compile(re.escape(path.stem) + r"\.image-[0-9a-f]{8}(\.\w+)?")
    return [each for each in path.parent.iterdir() if pattern.fullmatch(each.name)]


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot read the preset {path}: {error.strerror}.") from None


def _check(document: dict[str, Any], keys: Sequence[str]) -> None:
    for key in document:
        if key not in keys:
            raise unknown("key", key, keys)
    if "format" not in document:
        raise UserError(f"A preset begins with 'format = {FORMAT}'.")
    if document["format"] != FORMAT:
        raise UserError(f"This version reads format {FORMAT}, not {document['format']!r}.")


def _line(key: str, value: object) -> str:
    # JSON's numbers, booleans, strings and lists are TOML's too, once DEL is escaped.
    key = key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key)
    return f"{key} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", "\\u007f")
