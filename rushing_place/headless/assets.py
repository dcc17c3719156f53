"""The part of the zip that only Blender can make."""

import importlib
from pathlib import Path


def build_assets(folder: str | Path) -> None:
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if (Path(__file__).parents[1] / "backends/compositor/library.py").exists():
        library = importlib.import_module("..backends.compositor.library", __package__)
        library.write_library(folder / "library.blend")
