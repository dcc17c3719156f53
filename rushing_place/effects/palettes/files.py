"""Palettes as editors save them, and as people type them."""

import re
from collections.abc import Callable
from pathlib import Path

from ...errors import UserError, cause_of
from ..palette import MOST_COLOURS
from ..parameters import Texels
from .swatch_images import swatch_colours

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff", ".webp")
_LARGEST_TEXT = 1_000_000
_CODE = re.compile(r"(?:#|0x)?([0-9a-f]{6})([0-9a-f]{2})?|#([0-9a-f]{3})", re.IGNORECASE)
_COMMENT = re.compile(r"^;|\s;|;(?!\s*#\w)|//|#+(?:\s|$)")
# Such as "#Greens" and "#Bad weather", though "#bad" and "#facade" are codes.
_HEADING = re.compile(r"#(?![0-9a-f]{6}\b|[0-9a-f]{3}(?:$| #))\D+?(?: |$)", re.IGNORECASE)
_LIKE_A_CODE = re.compile(r"#|0x|[0-9a-f]{6}$|(?=.*\d.*\d)[0-9a-z]{5,8}$", re.IGNORECASE)
_EXPORT = "Export it as .gpl, .hex or a PNG of swatches"


def read_palette(path: Path, read_image: Callable[[Path], Texels]) -> list[str]:
    """Its colours as "#rrggbb". `read_image` gives RGBA from 0 to 1, with row 0 at the bottom."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_TEXT + 1)
    except OSError as error:
        raise UserError(f"Cannot read the palette {path}: {cause_of(error)}.") from None
    picture = read_image(path) if path.suffix.lower() in _IMAGE_SUFFIXES else None
    try:
        return _usable(_listed(_text(content)) if picture is None else swatch_colours(picture))
    except UserError as error:
        raise UserError(f"Cannot use {path} as a palette: {error}.") from None


def typed_palette(text: str) -> list[str]:
    """From codes with commas or spaces between them."""
    try:
        return _usable([_code(word) for word in _words(text)])
    except UserError as error:
        raise UserError(f"Cannot use these colours as a palette: {error}.") from None


def _usable(found: list[str | None]) -> list[str]:
    """Editors pad a palette with repeats, and with a clear entry, which is None here."""
    codes = [code for code in dict.fromkeys(found) if code]
    if len(codes) > MOST_COLOURS:
        raise UserError(f"there are {len(codes)} colours, and the most is {MOST_COLOURS}")
    if len(codes) < 2:
        raise UserError(f"there is {'only one' if codes else 'no'} colour, and the least is 2")
    return codes


def _text(content: bytes) -> str:
    if len(content) > _LARGEST_TEXT:
        raise UserError("it is larger than 1 MB")
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    # Names may be in any encoding, and are not needed.
    text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    if "\0" in text or text.lstrip().startswith(("<", "{")):
        raise UserError(f"it is in a format that cannot be read. {_EXPORT}")
    return text


def _listed(text: str) -> list[str | None]:
    lines = [
        (n, line.strip()) for n, line in enumerate(re.split("\r\n?|\n", text), 1) if line.strip()
    ]
    first = lines[0][1].lower() if lines else ""
    if first.startswith("gimp palette"):
        has_alpha = bool(re.search(r"(?im)^\s*channels:\s*rgba", text))
        rows = [row for row in lines[1:] if not re.match(r"#|[A-Za-z]+\s*:", row[1])]
        return [_numbered(*row, has_alpha) for row in rows]
    if first == "jasc-pal":
        return [_numbered(n, line, len(line.split()) > 3) for n, line in lines[3:]]
    # Paint.NET puts alpha first, and its files do not always say that they are its own.
    long_codes = re.findall(r"\b[0-9a-f]{8}\b", text.lower())
    opaque_first, opaque_last = (sum(c[at:][:2] == "ff" for c in long_codes) for at in (0, 6))
    alpha_first = bool(re.match(r";\s*paint\.net", first)) or opaque_first > opaque_last
    return [code for row in lines for code in _coded(*row, alpha_first)]


def _numbered(number: int, line: str, has_alpha: bool) -> str | None:
    """Red, green and blue from 0 to 255, and then perhaps a name."""
    count = 4 if has_alpha else 3
    parts = [int(word) for word in line.split()[:count] if re.fullmatch("[0-9]{1,3}", word)]
    if len(parts) < count or max(parts) > 255:
        raise UserError(f"line {number} should be {count} numbers from 0 to 255, not {line[:40]!r}")
    return None if parts[3:] == [0] else "#" + bytes(parts[:3]).hex()


def _coded(number: int, line: str, alpha_first: bool) -> list[str | None]:
    """A comment, or some codes and perhaps a name."""
    words = _words(_COMMENT.split(line)[0])
    if not words or _HEADING.match(" ".join(words)):
        return []
    # What is nearly a code is a slip, and not a name.
    codes = [words[0], *filter(_LIKE_A_CODE.match, words[1:])]
    try:
        return [_code(word, alpha_first) for word in codes]
    except UserError as error:
        is_numbered = words[0].isdecimal() and len(words) > 2
        hint = ". A .gpl file begins with 'GIMP Palette'" if is_numbered else ""
        raise UserError(f"on line {number}, {error}{hint}") from None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _code(word: str, alpha_first: bool = False) -> str | None:
    if not (found := _CODE.fullmatch(word)):
        raise UserError(f"{word[:40]!r} is not a colour such as '#1a2b3c'")
    digits, alpha, short = found.groups()
    if alpha and alpha_first:
        alpha, digits = digits[:2], digits[2:] + alpha
    return None if alpha == "00" else "#" + (digits or "".join(c * 2 for c in short)).lower()
