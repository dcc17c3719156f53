"""The part of the zip that only Blender can make."""

from pathlib import Path

from ..backends.compositor.library import write_library
from ..scene.preset_pictures import write_shipped_pictures


def build_assets(folder: str | Path) -> None:
    from ..nodes.library import write_groups  # The zip has no nodes/, and only a build has nodebpy.

    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    write_library(folder / "library.blend")
    write_shipped_pictures()
    write_groups(folder / "nodes")
