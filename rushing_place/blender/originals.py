"""Settings that a feature changes, remembered in the file so that removing it restores them.

Several features can hold one setting. It goes back when the last lets go, unless the user has
changed it meanwhile.
"""

from collections.abc import Container, Mapping
from contextlib import suppress
from typing import Any

from bpy.types import bpy_struct

from .names import RP_ORIGINALS

LOOK, ADAPTIVE_OUTLINES = "look", "adaptive_outlines"

Setting = bool | int | float | str


def hold(owner: bpy_struct, feature: str, settings: Mapping[str, Setting]) -> None:
    """Set properties of a scene or view layer, by their paths and in this order."""
    if RP_ORIGINALS not in owner:
        owner[RP_ORIGINALS] = {}
    record = owner[RP_ORIGINALS]
    # Changing a display resets its view, so all are noted before any is set.
    for path, value in settings.items():
        if path not in record:
            # Custom properties are not kept in order, and a display must return before its view.
            turn = max((entry["turn"] + 1 for entry in record.values()), default=0)
            record[path] = {"turn": turn, "value": owner.path_resolve(path), "holders": {}}
        entry = record[path]
        if feature not in _holders(entry) or entry.get("ours") != value:
            entry["holders"], entry["ours"] = dict.fromkeys({*_holders(entry), feature}, 1), value
    for path, value in settings.items():
        set_by_path(owner, path, value)


def release(owner: bpy_struct, feature: str, keep: Container[str] = ()) -> None:
    """Put back what only this feature holds. The paths in `keep` stay as they are now."""
    record, restored = owner.get(RP_ORIGINALS, {}), {}
    for path, entry in sorted(record.items(), key=lambda item: item[1]["turn"]):
        if others := _holders(entry) - {feature}:
            entry["holders"] = dict.fromkeys(others, 1)
            continue
        with suppress(ValueError):  # What it belonged to has been renamed or deleted.
            now = owner.path_resolve(path)
            if path not in keep and now == entry.get("ours", now):
                restored[path] = entry["value"]
        del record[path]
    for path, value in restored.items():
        with suppress(TypeError):  # The view that the user chose meanwhile has no such look.
            set_by_path(owner, path, value)
    if not record:
        owner.pop(RP_ORIGINALS, None)


def is_held(owner: bpy_struct, feature: str) -> bool:
    return any(feature in _holders(entry) for entry in owner.get(RP_ORIGINALS, {}).values())


def original(owner: bpy_struct, path: str) -> Setting:
    """The user's own value, whether or not a feature holds the setting."""
    entry = owner.get(RP_ORIGINALS, {}).get(path)
    return entry["value"] if entry else owner.path_resolve(path)


def correct_original(owner: bpy_struct, path: str, value: Setting) -> None:
    owner[RP_ORIGINALS][path]["value"] = value


def note_if(owner: bpy_struct, path: str, value: Setting) -> None:
    """Note whether a remembered property first had this value. Drivers cannot read text."""
    entry = owner[RP_ORIGINALS][path]
    entry["noted"] = entry["value"] == value


def noted(path: str) -> str:
    """Where a driver finds that note."""
    return f'["{RP_ORIGINALS}"]["{path}"]["noted"]'


def set_by_path(owner: bpy_struct, path: str, value: Setting) -> None:
    """A value that is right already is not touched, so that nothing is evaluated again."""
    parent, _, name = path.rpartition(".")
    holder = owner.path_resolve(parent) if parent else owner
    if getattr(holder, name) != value:
        setattr(holder, name, value)


def _holders(entry: Mapping[str, Any]) -> set[str]:
    # In shots of release 0.1.0, entries name no holder and are all the look's.
    return set(entry.get("holders", [LOOK]))
