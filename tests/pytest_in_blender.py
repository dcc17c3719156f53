"""Blender's side of scripts/test.py: enable the installed extension, then run pytest.

Arguments, after `--`: the folder that holds pytest, then pytest's own.
"""

import importlib
import importlib.metadata
import sys
from importlib.machinery import ModuleSpec, PathFinder

import bpy

EXTENSION = "bl_ext.user_default.rushing_place"
PYTEST_PACKAGES = {
    "_pytest",
    "astral",
    "colorama",
    "iniconfig",
    "packaging",
    "pluggy",
    "py",
    "pygments",
    "pytest",
}


class BorrowedPytest:
    """Lends pytest, which is pure Python, and nothing compiled for another Python's version."""

    def __init__(self, folder):
        self.folder = folder

    def find_spec(self, name, path, target=None):
        return PathFinder.find_spec(name, [self.folder]) if name in PYTEST_PACKAGES else None

    def find_distributions(self, context):
        if context.name in PYTEST_PACKAGES:
            here = importlib.metadata.DistributionFinder.Context(
                name=context.name, path=[self.folder]
            )
            yield from PathFinder.find_distributions(here)


class InstalledExtension:
    """Makes `rushing_place.x` another name for the installed extension's module `x`."""

    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self) if name.partition(".")[0] == "rushing_place" else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        installed = module.__name__.replace("rushing_place", EXTENSION, 1)
        sys.modules[module.__name__] = importlib.import_module(installed)


if __name__ == "__main__":
    folder, *arguments = sys.argv[sys.argv.index("--") + 1 :]
    sys.meta_path[:0] = [InstalledExtension(), BorrowedPytest(folder)]
    bpy.ops.preferences.addon_enable(module=EXTENSION)

    import pytest

    sys.exit(int(pytest.main(arguments)))
