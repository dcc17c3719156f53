"""Looks as preset files."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from .. import preset_files
from ..errors import UserError, unknown
from ..files import replacing
from . import effect_named
from .look import Look, Step
from .parameters import Image

GROUPS = ("ink", "print", "paint")


class InGroup(Protocol):
    @property
    def group(self) -> str: ...


Listed = TypeVar("Listed", bound=InGroup)


def by_group(looks: Iterable[Listed]) -> dict[str, list[Listed]]:
    """By the title of each group that has any. Those that name no group come last."""
    groups: dict[str, list[Listed]] = {name: [] for name in (*GROUPS, "")}
    for look in looks:
        groups[look.group].append(look)
    return {name.title() or "Others": held for name, held in groups.items() if held}


def shipped_looks() -> dict[str, Path]:
    """By name, with the default first."""
    looks = preset_files.shipped("looks")
    return dict(sorted(looks.items(), key=lambda item: item[0] != "rushing-place"))


def load_look(name_or_path: str | Path) -> Look:
    path = preset_files.locate("looks", name_or_path)
    with preset_files.opened(path, ["group", "effect"]) as document:
        if (group := document.get("group", "")) not in (*GROUPS, ""):
            raise unknown("group", str(group), GROUPS)
        return replace(_look_from(document, path), group=group)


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
    """Write every value, so that the preset does not change when a default does.

    Its images are copied beside it, under names that begin with its own.
    """
    steps = [{"type": step.effect.name, **step.values} for step in look.steps]
    copies = set()
    for key, source in look.image_paths().items():
        index, _, name = key.partition(".")
        content = _content(source)
        copy = path.with_name(f"{path.stem}.image-{zlib.crc32(content):08x}{Path(source).suffix}")
        with replacing(copy) as partial:
            partial.write_bytes(content)
        steps[int(index)][name] = copy.name
        copies.add(copy)
    about = {"name": look.name, "description": look.description}
    about |= {"group": look.group} if look.group else {}
    preset_files.write(path, {**about, "effect": steps})
    for stale in set(preset_files.images_of(path)) - copies:
        stale.unlink()


def draw_alike(look: Look, other: Look) -> bool:
    """Whether they have the same effects and values, wherever their images are kept."""
    first, second = (
        (each.effects, each.numbers(), {k: _content(p) for k, p in each.image_paths().items()})
        for each in (look, other)
    )
    return first == second


def _content(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read the look's image {path}: {error.strerror}.") from None
