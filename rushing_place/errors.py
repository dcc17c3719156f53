"""The error that users see: one line that names the cause."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """Something the user can put right. Shown as its message alone, with no traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    """An error for a name that does not exist, which suggests the nearest one that does."""
    names = list(known)
    nearest = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return UserError(f"Unknown {kind} {name!r}. {hint}")
