"""What a shot writes for each frame."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


class Contents(NamedTuple):
    suffix: str = ".png"
    has_layers: bool = False
    outputs: Mapping[int, list[Path]] = {}
    """The files of its own File Output nodes, which may be anywhere."""
