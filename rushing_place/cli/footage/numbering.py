"""The frame numbers in the names of files, and the order that they give."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_NUMBER = re.compile(r"(-?\d+)")
_BEFORE_A_SIGN = (".", "_", "-", " ")


class Numbered(NamedTuple):
    sequence: tuple[object, ...]
    """The same for the frames of one sequence."""
    number: int | None
    order: tuple[object, ...]


def numbered(files: Iterable[Path]) -> dict[Path, Numbered]:
    """A frame's number is the last in its name that differs among names like it."""
    alike = defaultdict(list)
    for path in files:
        alike[path.parent, tuple(_NUMBER.split(path.stem)[::2]), path.suffix].append(path)
    found = {}
    for (folder, texts, suffix), paths in alike.items():
        words = zip(*(_NUMBER.findall(path.stem) for path in paths), strict=True)
        columns = [_signed(each, texts[at], is_first=not at) for at, each in enumerate(words)]
        place = _frame_place(columns, texts)
        for row, path in enumerate(paths):
            numbers = [each[row] for each in columns]
            others = [each for at, each in enumerate(numbers) if at != place]
            parts = [*zip(map(str.casefold, texts), [*numbers, -math.inf], strict=True)]
            order = _in_natural_order(str(folder)), parts, str(path)
            found[path] = Numbered(
                (folder, *texts, *others, suffix), numbers[place] if numbers else None, order
            )
    return found


def in_order(files: Iterable[Path]) -> list[Path]:
    found = numbered(files)
    return sorted(found, key=lambda path: found[path].order)


def _signed(words: tuple[str, ...], before: str, *, is_first: bool) -> list[int]:
    """The hyphen in shot-0001 is no minus, unless there is a shot0001 too."""
    is_minus = (is_first and not before) or before.endswith(_BEFORE_A_SIGN)
    is_minus = is_minus or len({each[0] == "-" for each in words}) > 1
    return [int(each) if is_minus else abs(int(each)) for each in words]


def _frame_place(columns: list[list[int]], texts: tuple[str, ...]) -> int:
    """Of all that differ, or of all if none does, the last that is no version such as v2."""
    places = [at for at, each in enumerate(columns) if len({*each}) > 1] or range(len(columns))
    plain = [at for at in places if not re.search(r"(?i)(^|[\W_])v$", texts[at])]
    return max(plain or places, default=0)


def _in_natural_order(text: str) -> list[int | str]:
    parts = re.split(r"(\d+)", text.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
