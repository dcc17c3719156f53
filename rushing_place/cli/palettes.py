"""The `--palette` option. A file is read here, so that Blender and farms get only its colours."""

import os
import re
from pathlib import Path


class FileColours(list[str]):
    """They remember their file, so that nothing is written over it."""

    path: Path


def parse_palette(text: str) -> str | list[str]:
    """Some colours, or `FIT`."""
    from ..backends.arrays import pictures_in, to_blender
    from ..effects.palettes.choosing import FIT
    from ..effects.palettes.files import read_palette, typed_palette
    from ..effects.parameters import Texels

    def swatches(path: Path) -> Texels:
        from .footage.image_reading import read_image

        return to_blender(pictures_in(read_image(path, (), {}).inputs)["image"])

    if text == FIT:
        return FIT
    is_typed = re.search("[#, ]", text) and not re.search(r"[./\\]", text)
    if is_typed and not os.path.isfile(text):  # noqa: PTH113 (Path raises for a long name)
        return typed_palette(text)
    colours = FileColours(read_palette(Path(text), swatches))
    colours.path = Path(text)
    return colours
