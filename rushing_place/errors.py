"""The error that users see: one line that names the cause."""

import re
from collections.abc import Iterable


class UserError(Exception):
    """Something the user can put right. Shown as its message alone, with no traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    """An error for a name that does not exist, which suggests the nearest one that does."""
    import difflib  # Here, since enabling the extension loads this module and must be quick.

    names = list(known)
    nearest = difflib.get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return UserError(f"Unknown {kind} {name!r}. {hint}")


def cause_of(error: Exception) -> str:
    """One line from an error of the system's or of Blender's, with no full stop."""
    text = getattr(error, "strerror", None) or str(error)
    lines = [line for line in text.splitlines() if line.strip() and "Location:" not in line]
    # An operator's error may be a whole traceback, which ends with the cause.
    line = (lines or [type(error).__name__])[-1 if "Traceback" in text else 0]
    # Blender begins with "Error: ", in the interface's language.
    prefix = r"^\w+ ?: " if type(error) is RuntimeError and "Traceback" not in text else "^Error: "
    return re.sub(prefix, "", line).strip(". ")
