"""Where the command keeps what it can make again."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("RUSHING_PLACE_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("rushing-place", appauthor=False)).absolute()
