"""The files outside a .blend that its data-blocks read."""

import os
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import bpy
from bpy.types import ID, Object

from ...blender.libraries import is_in_other_file

_AS_WRITTEN = {"SKIP_PACKED", "SKIP_WEAK_REFERENCES"}
_EXPANDED = _AS_WRITTEN | {"EXPAND_TOKENS", "EXPAND_SEQUENCES"}
# A scene's paths are its sequencer's, a text is saved in the file, and an object's are folders of
# bakes, which the simulations account for.
_NOT_READ = {"SCENE", "TEXT", "OBJECT"}


def files_read(blocks: Collection[ID]) -> dict[ID, list[Path]]:
    """For each block that reads any: every frame of a sequence, every tile, and its library."""
    readers = [block for block in blocks if block.id_type not in _NOT_READ]
    # A sequence or a set of tiles with no files expands to nothing.
    found = paths_in(readers, _AS_WRITTEN) | paths_in(readers, _EXPANDED)
    for block in blocks:
        for modifier in block.modifiers if isinstance(block, Object) else ():
            if modifier.type == "MESH_CACHE" and modifier.show_render and modifier.filepath:
                found.setdefault(block, []).append(absolute(modifier.filepath, block))
        if is_in_other_file(block):
            found[block.library] = [absolute(block.library.filepath)]
    return found


def paths_in(blocks: Collection[ID], flags: set[str]) -> dict[ID, list[Path]]:
    found = defaultdict(list)

    def visit(block: ID, path: str, details: object) -> None:
        if path:
            found[block].append(absolute(path, block))

    if blocks:
        bpy.data.file_path_foreach(visit, subset=list(blocks), flags=flags)
    return dict(found)


def absolute(path: str, owner: ID | None = None) -> Path:
    """As Blender reads it: from the owner's own file, and with either kind of slash."""
    whole = bpy.path.abspath(path, library=owner.library if owner else None)
    return Path(os.path.normpath(whole.replace("\\", "/")))


def find_missing(folder: Path) -> None:
    """Point missing files at those of the same name in a folder, or in the folders inside it."""
    bpy.ops.file.find_missing_files(directory=f"{folder}/")
    for name in [library.name for library in bpy.data.libraries if library.is_missing]:
        library = bpy.data.libraries.get(name)
        if library and absolute(library.filepath).is_file():
            library.reload()
