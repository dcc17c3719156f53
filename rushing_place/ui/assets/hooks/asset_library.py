"""Listing our library in the Asset Browser, and finishing what is dropped from it."""

from pathlib import Path

import bpy
from bpy.types import BlendImportContext

from ...common.handlers import Handlers

FOLDER = Path(__file__).parents[3] / "assets" / "browser"

_handlers = Handlers()
_arrived: set[int] = set()
"""What was just dropped, by `session_uid`. A reference would dangle if undo freed it."""


def _is_ours(folder: Path) -> bool:
    """Also true of our library under another version of Blender, or in another repository."""
    return folder.parts[-3:] == FOLDER.parts[-3:]


@_handlers.on("blend_import_post")
def _after_import(imported: BlendImportContext, *_: object) -> None:
    items = [each for each in imported.import_items if each.id]
    sources = {each.source_library for each in items} - {None}
    scene = bpy.context.scene
    if any(_is_ours(Path(each.filepath).parent) for each in sources) and scene.is_editable:
        from ....scene.assets.dropping import receive

        blocks = [each.id for each in items]
        _arrived.update(each.session_uid for each in blocks)
        receive(scene, [each for each in blocks if each.is_editable])
        _handlers.later(after_drop, 0)


def after_drop() -> None:
    from ..dropping import finish_drop

    arrived = [each for each in bpy.data.all_ids if each.session_uid in _arrived]
    _arrived.clear()
    finish_drop(bpy.context, arrived)


def _set_listed(*, is_listed: bool) -> None:
    preferences = bpy.context.preferences
    libraries, was_dirty = preferences.filepaths.asset_libraries, preferences.is_dirty
    ours = [each for each in libraries if _is_ours(Path(each.path))]
    # An entry from saved preferences is reused, since open browsers refer to it by position.
    for library in ours[is_listed:]:
        libraries.remove(library)
    if is_listed:
        library = ours[0] if ours else libraries.new(name="Rushing Place", directory=str(FOLDER))
        # A link would tie the shot to this folder, and reuse would make two drops share a material.
        library.path, library.import_method = str(FOLDER), "APPEND"
    preferences.is_dirty = was_dirty


def register() -> None:
    _set_listed(is_listed=True)


def unregister() -> None:
    _set_listed(is_listed=False)
