"""The user's settings that a feature changes, remembered so that they can be put back.

`hold` and `release` keep their record in the file. `changed` is for the length of one block.
"""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress

from bpy.types import ID, Scene, bpy_struct
from idprop.types import IDPropertyGroup

from .names import RP_ORIGINALS

LOOK = "look"

Setting = bool | int | float | str | ID | None

# An entry has the user's `value`, the one that is `ours`, and its `holders`, each with
# the value that it wants. Custom properties are not kept in order, so both carry a `turn`.
_Entry = IDPropertyGroup


@contextmanager
def changed(owner: bpy_struct, **values: object) -> Iterator[None]:
    """Set properties, in this order, and put them back afterwards."""
    earlier = {name: getattr(owner, name) for name in values}
    try:
        for name, value in values.items():
            set_by_path(owner, name, value)
        yield
    finally:
        for name, value in earlier.items():
            set_by_path(owner, name, value)


@contextmanager
def keeping_frame(scene: Scene) -> Iterator[None]:
    """Go back to the current frame afterwards."""
    frame, subframe = scene.frame_current, scene.frame_subframe
    try:
        yield
    finally:
        scene.frame_set(frame, subframe=subframe)


def hold(
    owner: bpy_struct, feature: str, settings: Mapping[str, Setting], *, at_least: bool = False
) -> None:
    """Set properties, by their paths and in this order, until the feature releases them.

    Of several features that hold one, the latest wins or, with `at_least`, the highest value.
    """
    # Changing a display resets its view, so all are noted before any is set.
    for path, value in settings.items():
        entry = _entry(owner, path)
        _note_change(owner, path, entry)
        holders = entry["holders"]
        if feature not in holders or holders[feature]["value"] != value:
            holders[feature] = {"turn": _next_turn(holders), "value": value}
        if at_least:
            entry["at_least"] = True
    for path in settings:
        _apply(owner, path, owner[RP_ORIGINALS][path])


def release(
    owner: bpy_struct,
    feature: str,
    keep: Container[str] = (),
    *,
    if_changed: bool = False,
    only: Container[str] | None = None,
) -> None:
    """Put back what this feature holds, except for the paths in `keep`.

    A value that the user has changed meanwhile stays, unless `if_changed` says otherwise.
    Given `only`, the feature goes on holding all other paths.
    """
    record, due = owner.get(RP_ORIGINALS, {}), []
    for path in [each for each in held_paths(owner, feature) if only is None or each in only]:
        with suppress(ValueError):  # What it belonged to has been renamed or deleted.
            entry = _entry(owner, path)
            is_users = not if_changed and _note_change(owner, path, entry)
            due += [] if path in keep or (is_users and "at_least" not in entry) else [path]
        del record[path]["holders"][feature]
    for path in due:
        with suppress(TypeError):  # The view that the user chose meanwhile has no such look.
            _apply(owner, path, record[path])
    for path in [path for path, entry in record.items() if not _holders(entry)]:
        _forget(record[path], "value")
        del record[path]
    if not record:
        owner.pop(RP_ORIGINALS, None)


def hold_again(owner: bpy_struct, feature: str) -> None:
    """Undo what the user has changed in the settings that this feature holds."""
    for path in held_paths(owner, feature):
        with suppress(TypeError, ValueError):
            _apply(owner, path, _entry(owner, path))


def adopt(owner: bpy_struct, feature: str, path: str, first: Setting, ours: Setting) -> None:
    """Take over what a shot of release 0.1.0 recorded elsewhere. The setting is not touched."""
    entry = _entry(owner, path)
    entry["value"], entry["ours"] = first, ours
    entry["holders"][feature] = {"turn": _next_turn(entry["holders"]), "value": ours}


def held_paths(owner: bpy_struct, feature: str) -> list[str]:
    """In the order in which they were first held."""
    entries = sorted(owner.get(RP_ORIGINALS, {}).items(), key=lambda item: item[1]["turn"])
    return [path for path, entry in entries if feature in _holders(entry)]


def original(owner: bpy_struct, path: str) -> Setting:
    """The user's own value, whether or not a feature holds the setting."""
    entry = owner.get(RP_ORIGINALS, {}).get(path)
    return entry["value"] if entry else owner.path_resolve(path)


def is_raised(owner: bpy_struct, path: str) -> bool:
    """Whether the user has raised a number that is held."""
    entry = owner.get(RP_ORIGINALS, {}).get(path)
    return bool(entry and owner.path_resolve(path) > entry["ours"])


def note_if(owner: bpy_struct, path: str, value: Setting) -> None:
    """Note whether a remembered property first had this value. Drivers cannot read text."""
    entry = owner[RP_ORIGINALS][path]
    entry["noted"] = entry["value"] == value


def noted(path: str) -> str:
    """Where a driver finds that note."""
    return f'["{RP_ORIGINALS}"]["{path}"]["noted"]'


def set_by_path(owner: bpy_struct, path: str, value: object) -> None:
    """A value that is right already is not touched, so that nothing is evaluated again."""
    parent, _, name = path.rpartition(".")
    holder = owner.path_resolve(parent) if parent else owner
    if getattr(holder, name) != value:
        setattr(holder, name, value)


def _entry(owner: bpy_struct, path: str) -> _Entry:
    if RP_ORIGINALS not in owner:
        owner[RP_ORIGINALS] = {}
    record, now = owner[RP_ORIGINALS], owner.path_resolve(path)
    if path not in record:
        record[path] = {"turn": _next_turn(record), "value": now, "ours": now, "holders": {}}
    elif "holders" not in record[path]:
        record[path].update({"ours": now, "holders": {LOOK: {"turn": 0, "value": now}}})
    return record[path]


def _holders(entry: _Entry) -> Container[str]:
    # In shots of release 0.1.0, entries name no holder and are all the look's.
    return set(entry.get("holders", [LOOK]))


def _next_turn(entries: Mapping[str, _Entry]) -> int:
    return max((each["turn"] + 1 for each in entries.values()), default=0)


def _note_change(owner: bpy_struct, path: str, entry: _Entry) -> bool:
    """What the user has set meanwhile is the value to go back to. Returns whether they had."""
    now = owner.path_resolve(path)
    is_changed = now is not None and now != entry["ours"]
    if is_changed:
        _forget(entry, "value")
        entry["value"] = now
    return is_changed


def _apply(owner: bpy_struct, path: str, entry: _Entry) -> None:
    holders = sorted(entry["holders"].values(), key=lambda holder: holder["turn"])
    values = [entry["value"], *(holder["value"] for holder in holders)]
    wanted = max(values) if "at_least" in entry else values[-1]
    set_by_path(owner, path, wanted)
    entry["ours"] = wanted


def _forget(entry: _Entry, key: str) -> None:
    """Saving would drop a data-block of the user's that only the record still had."""
    value, entry[key] = entry[key], None
    if isinstance(value, ID) and not value.users:
        value.use_fake_user = True
