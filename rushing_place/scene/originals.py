"""Settings that a look changes, remembered in the file so that removing it restores them."""

from typing import Any

_RECORD = "rp_originals"


def override(owner: Any, path: str, value: Any) -> None:
    """Set a property of a scene or view layer, remembering its first value."""
    holder, name = _resolve(owner, path)
    if _RECORD not in owner:
        owner[_RECORD] = {}
    if path not in owner[_RECORD]:
        # Custom properties are not kept in order, and a display must return before its view.
        owner[_RECORD][path] = {"turn": len(owner[_RECORD]), "value": getattr(holder, name)}
    if value is not None and getattr(holder, name) != value:
        setattr(holder, name, value)


def remember(owner: Any, path: str) -> None:
    override(owner, path, None)


def note_if(owner: Any, path: str, value: Any) -> None:
    """Note whether a remembered property first had this value. Drivers cannot read text."""
    entry = owner[_RECORD][path]
    entry["noted"] = entry["value"] == value


def noted(path: str) -> str:
    """Where a driver finds that note."""
    return f'["{_RECORD}"]["{path}"]["noted"]'


def restore(owner: Any) -> None:
    record = owner[_RECORD].to_dict() if _RECORD in owner else {}
    for path, entry in sorted(record.items(), key=lambda item: item[1]["turn"]):
        holder, name = _resolve(owner, path)
        if getattr(holder, name) != entry["value"]:
            setattr(holder, name, entry["value"])
    owner.pop(_RECORD, None)


def _resolve(owner: Any, path: str) -> tuple[Any, str]:
    parent, _, name = path.rpartition(".")
    return (owner.path_resolve(parent) if parent else owner), name


def has_record(owner: Any) -> bool:
    return _RECORD in owner
