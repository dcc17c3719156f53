"""File names that every system accepts, and that differ on every system."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

_LONGEST = 120  # bytes
_DEVICES = r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))"


def folded(name: str) -> str:
    """Equal for names that Windows or macOS would take for the same file."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).upper().casefold())


def safe_name(name: str) -> str:
    letters = unicodedata.normalize("NFC", name)
    kept = "".join(
        each if each.isprintable() and each not in '<>:"/\\|?*' else "_" for each in letters
    )
    short = kept.encode()[:_LONGEST].decode(errors="ignore").strip(". ")
    return re.sub(_DEVICES, r"\1_", short) or "icon"


def distinct_names(choices: Sequence[Sequence[str]]) -> list[str]:
    """A name for each file, given its possible names from the plainest on.

    Files whose first choices clash all move to the first that tells them apart, or are numbered.
    """
    safe = [[safe_name(name) for name in names] for names in choices]
    rivals = defaultdict(list)
    for index, names in enumerate(safe):
        rivals[folded(names[0])].append(index)
    given, taken = {}, set()
    # A name that has no rival is never lost to another's second choice.
    for group in sorted(rivals.values(), key=len):
        levels = list(zip(*(safe[index] for index in group), strict=False))
        best = max(levels, key=lambda names: len(set(map(folded, names))))
        for index, name in zip(group, best, strict=True):
            numbered = (name if number == 1 else f"{name}-{number}" for number in count(1))
            given[index] = next(each for each in numbered if folded(each) not in taken)
            taken.add(folded(given[index]))
    return [given[index] for index in range(len(safe))]
