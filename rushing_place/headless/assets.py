"""The part of the zip that only Blender can make."""

from pathlib import Path

from ..backends.compositor.library import write_library
from ..scene.preset_pictures import write_shipped_pictures


def build_assets(folder: str | Path) -> None:
    # The zip has no nodes/, and only a build has nodebpy.
    from ..nodes.browser import write_browser_library
    from ..nodes.library import write_groups

    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    write_library(folder / "library.blend")
    write_groups(folder / "nodes")
    # These use the groups, whose list is read once.
    write_shipped_pictures()
    write_browser_library(folder / "browser")
