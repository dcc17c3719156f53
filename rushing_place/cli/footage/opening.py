"""The reader for a file that holds many frames."""

from fractions import Fraction
from pathlib import Path

from .animation import Animation, Pages
from .clip import Clip
from .finding import TIFF_SUFFIXES

AnyClip = Clip | Animation | Pages


def open_clip(path: Path, page_rate: Fraction | None = None) -> AnyClip:
    suffix = path.suffix.lower()
    if suffix in TIFF_SUFFIXES:
        return Pages(path, page_rate)
    return Animation(path) if suffix in (".webp", ".avif") else Clip(path)
