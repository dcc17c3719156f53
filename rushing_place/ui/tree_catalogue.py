"""The trees on offer: the shipped presets, and those that the user has saved."""

import re
from pathlib import Path

import bpy

from .. import preset_files
from ..errors import UserError, unknown
from ..scene.trees.species import Species, load_species, save_species


def own_folder(*, create: bool = False) -> Path:
    extension = __name__.partition(".ui.")[0]
    return Path(bpy.utils.extension_path_user(extension, path="trees", create=create))


def offered() -> dict[str, Path]:
    """By the name that `find_species` takes."""
    own = {path.stem: path for path in sorted(own_folder().glob("*.toml"))}
    return own | preset_files.shipped("trees")


def find_species(name_or_path: str) -> Species:
    if path := _called(name_or_path):
        return load_species(path)
    path = Path(bpy.path.abspath(name_or_path))
    if path.suffix or len(path.parts) > 1:
        return load_species(path)
    raise unknown("preset", name_or_path, offered())


def save_own(species: Species, *, replace: bool = False) -> None:
    if not re.fullmatch(r"\w[\w '-]{0,59}", species.name):
        raise UserError("Name the preset with 1 to 60 letters, digits, spaces or hyphens.")
    taken = _called(species.name)
    if taken and taken.parent != own_folder():
        raise UserError(f"{species.name!r} is a shipped preset. Choose another name.")
    if taken and not replace:
        raise UserError(f"You already have a tree {taken.stem!r}. Rename or replace it.")
    save_species(species, taken or own_folder(create=True) / f"{species.name}.toml")


def _called(name: str) -> Path | None:
    return {key.casefold(): path for key, path in offered().items()}.get(name.casefold())
