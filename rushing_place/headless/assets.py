"""The part of the zip that only Blender can make."""

import shutil
from pathlib import Path

from ..backends.compositor.library import write_library
from ..files import writing
from ..scene.assets.look_pictures import write_shipped_pictures
from ..truncation import check_compressed_blend, check_png


def build_assets(folder: str | Path) -> None:
    # The zip has no nodes/, and only a build has nodebpy.
    from ..nodes.browser import write_browser_library
    from ..nodes.library import write_groups

    folder = Path(folder)
    with writing(f"the extension in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        write_library(folder / "library.blend")
        write_groups(folder / "nodes")
        # These use the groups, whose list is read once.
        write_shipped_pictures()
        write_browser_library(folder / "browser")
        for previews in (Path(__file__).parents[1] / "nodes").glob("*/previews"):
            shutil.copytree(previews, folder / "previews", dirs_exist_ok=True)
        # A damaged build would stay in the cache, and go into every zip.
        for library in folder.rglob("*.blend"):
            check_compressed_blend(library)
        for picture in folder.rglob("*.png"):
            check_png(picture)
