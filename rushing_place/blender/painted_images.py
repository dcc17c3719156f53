"""Taking images that were painted on, and not saved, to a second Blender."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import bpy

from ..files import writing
from ..truncation import Truncated, check_png


def restore_painted(saved: Mapping[str, Sequence[str]]) -> None:
    """In the other Blender, give images the strokes that had not been saved."""
    for path, name in saved.values():
        if stale := bpy.data.images.get((name, None)):
            fresh = bpy.data.images.load(path)
            fresh.alpha_mode = stale.alpha_mode
            fresh.colorspace_settings.name = stale.colorspace_settings.name
            stale.user_remap(fresh)


def save_painted(folder: Path) -> dict[str, list[str]]:
    """Write a copy of each, and return what `restore_painted` takes."""
    saved = {}
    for number, image in enumerate(bpy.data.images):
        if image.is_dirty and image.source in ("FILE", "GENERATED") and not image.library:
            path = folder / f"painted-{number}"
            with writing(path):
                try:
                    image.save(filepath=str(path), save_copy=True)
                except RuntimeError:
                    raise Truncated from None
                if image.file_format == "PNG":
                    check_png(path)
            saved[str(number)] = [str(path), image.name]
    return saved
