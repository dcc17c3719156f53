"""Blender's side of start.py. Arguments, after `--`: a script's module, then its own.

Blender's Python ignores PYTHONPATH, so this file imports nothing of ours until it has said where
our packages are. The tests that run inside Blender find them in the same way.
"""

import importlib
import runpy
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

EXTENSION = "bl_ext.user_default.rushing_place"


class OurPackages(MetaPathFinder, Loader):
    """`scripts` is the checkout's, and `rushing_place.x` is the installed extension's `x`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "scripts":
            return PathFinder.find_spec(name, [str(Path(__file__).resolve().parents[1])])
        return ModuleSpec(name, self) if name.partition(".")[0] == "rushing_place" else None

    def exec_module(self, module: ModuleType) -> None:
        installed = module.__name__.replace("rushing_place", EXTENSION, 1)
        sys.modules[module.__name__] = importlib.import_module(installed)


if __name__ == "__main__":
    importlib.import_module("bpy")  # Under the bpy module, this is what starts Blender.
    sys.meta_path.insert(0, OurPackages())
    sys.argv[:] = sys.argv[sys.argv.index("--") + 1 :]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
