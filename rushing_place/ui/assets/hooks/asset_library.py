"""Listing our library in the Asset Browser, and finishing what is dropped from it."""

from pathlib import Path
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ....errors import UserError

FOLDER = Path(__file__).parents[3] / "assets" / "browser"

_arrived: set[int] = set()
"""Session ids, which stay safe to hold if an undo frees their data-blocks."""


def _is_ours(folder: Path) -> bool:
    """Also where another version of Blender, or another repository, had the extension."""
    return folder.parts[-3:] == FOLDER.parts[-3:]


@persistent
def _after_import(imported: Any, *_: object) -> None:
    items = [each for each in imported.import_items if each.id]
    sources = {each.source_library for each in items} - {None}
    scene: Any = bpy.context.scene
    if any(_is_ours(Path(each.filepath).parent) for each in sources) and scene.is_editable:
        from ....scene.assets.dropping import receive

        blocks = [each.id for each in items]
        _arrived.update(each.session_uid for each in blocks)
        receive(scene, [each for each in blocks if each.is_editable])
        if not bpy.app.timers.is_registered(after_drop):
            bpy.app.timers.register(after_drop)


def after_drop() -> None:
    from ....scene.assets.dropping import make_own, receive, settle

    context: Any = bpy.context
    blocks: Any = bpy.data
    arrived = [each for each in blocks.all_ids if each.session_uid in _arrived]
    _arrived.clear()
    if linked := [each for each in arrived if each.library]:
        arrived = [each for each in arrived if not each.library]
        own = make_own()
        receive(context.scene, own)
        arrived += own
    try:
        has_changed = settle(context.scene, arrived) or bool(linked)
    except UserError as error:
        has_changed = True
        _tell(str(error))
    if has_changed and not bpy.app.background:
        bpy.ops.ed.undo_push(message="Finish Dropped Asset")


def _tell(text: str) -> None:
    context: Any = bpy.context
    if bpy.app.background:
        print(text)
        return
    with context.temp_override(window=context.window or context.window_manager.windows[0]):
        context.window_manager.popup_menu(lambda menu, _: menu.layout.label(text=text), icon="INFO")


def _set_listed(*, is_listed: bool) -> None:
    preferences: Any = bpy.context.preferences
    libraries, was_dirty = preferences.filepaths.asset_libraries, preferences.is_dirty
    ours = [each for each in libraries if _is_ours(Path(each.path))]
    # One that was saved with the preferences keeps its place, by which open browsers know it.
    for library in ours[is_listed:]:
        libraries.remove(library)
    if is_listed:
        library = ours[0] if ours else libraries.new(name="Rushing Place", directory=str(FOLDER))
        # A link would tie the shot to this folder, and reuse would share one fire's material.
        library.path, library.import_method = str(FOLDER), "APPEND"
    preferences.is_dirty = was_dirty


def register() -> None:
    _set_listed(is_listed=True)
    bpy.app.handlers.blend_import_post.append(_after_import)


def unregister() -> None:
    bpy.app.handlers.blend_import_post.remove(_after_import)
    if bpy.app.timers.is_registered(after_drop):
        bpy.app.timers.unregister(after_drop)
    _set_listed(is_listed=False)
