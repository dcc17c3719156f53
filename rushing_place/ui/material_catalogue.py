"""The materials on offer: the shipped presets, and the files in the user's own folder."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import bpy

from .. import preset_files
from ..errors import UserError, unknown
from ..scene.materials.presets import KIND, MaterialPreset, load_preset


class Entry(NamedTuple):
    name: str
    description: str
    path: Path
    key: str
    """What `find_preset` takes to mean this one, even if another has its name."""


def own_folder(*, create: bool = False) -> Path:
    extension = __name__.removesuffix(".ui.material_catalogue")
    return Path(bpy.utils.extension_path_user(extension, path=KIND, create=create))


def entries() -> list[Entry]:
    own = {str(path): path for path in sorted(own_folder().glob("*.toml")) if path.is_file()}
    return [
        Entry(*_about(path, path.stat().st_mtime_ns), path, key)
        for key, path in (preset_files.shipped(KIND) | own).items()
    ]


def entry_called(name: str) -> Entry | None:
    return next(
        (e for e in entries() if name == e.key or name.casefold() == e.name.casefold()), None
    )


def find_preset(name_or_path: str) -> MaterialPreset:
    if entry := entry_called(name_or_path):
        return load_preset(entry.path)
    path = Path(bpy.path.abspath(name_or_path))
    if path.suffix or len(path.parts) > 1:
        return load_preset(path)
    names = [entry.key if entry.key == entry.path.stem else entry.name for entry in entries()]
    raise unknown("preset", name_or_path, names)


@lru_cache(maxsize=1024)
def _about(path: Path, _modified: int) -> tuple[str, str]:
    try:
        preset = load_preset(path)
    except UserError as error:
        # It stays in the panel, where choosing it names the fault.
        return path.stem, str(error)
    return preset.name, preset.description
