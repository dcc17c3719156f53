"""Blender's side of scripts/test.py: enable the installed extension, then run pytest.

Arguments, after `--`: the folder that holds pytest, then pytest's own.
"""

import importlib.metadata
import importlib.util
import sys
from importlib.machinery import PathFinder
from pathlib import Path

import bpy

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


def load_file(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    folder, *arguments = sys.argv[sys.argv.index("--") + 1 :]
    inside = load_file(Path(__file__).resolve().parents[1] / "scripts/inside_blender.py")
    sys.meta_path[:0] = [inside.OurPackages(), BorrowedPytest(folder)]
    bpy.ops.preferences.addon_enable(module=inside.EXTENSION)

    import pytest

    sys.exit(int(pytest.main(arguments)))
