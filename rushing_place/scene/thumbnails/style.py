"""What all the icons of a batch have in common."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import UserError

SIDES = (16, 4096)
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".tga", ".tif", ".tiff", ".bmp")


class Style(NamedTuple):
    width: int = 256
    height: int = 256
    turn: float = 35
    """Degrees from the model's front, towards the right."""
    tilt: float = 25
    """Degrees above the horizon."""
    orthographic: bool = False
    margin: float = 6
    """The percentage of the icon left clear on each side."""
    look: str | None = None
    settings: Sequence[str] = ()
    fit: bool = True
    """Whether a look in ink is fitted to each model's tones."""
    background: str = ""
    """Nothing, "#rrggbb", or the absolute path of a picture."""
    engine: str = "auto"
    samples: int = 64


DEFAULT_STYLE = Style()


def checked_background(text: str) -> str:
    """A background as the user gives it, in the form that `Style` holds."""
    if text.lower() == "transparent":
        return ""
    path = Path(text).expanduser()
    if path.is_file():
        if path.suffix.lower() not in _PICTURES:
            raise UserError(f"The background {text} is not one of: {' '.join(_PICTURES)}.")
        return str(path.resolve())
    if re.fullmatch("#?[0-9a-fA-F]{6}", text):
        return "#" + text.removeprefix("#")
    raise UserError(
        f"The background {text!r} is not 'transparent', a colour such as '#1a2b3c', or a file."
    )
