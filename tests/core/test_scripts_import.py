"""These scripts are too slow to run here, but a module that moves must not break one unseen."""

import importlib

import pytest

from scripts.finding import all_scripts, module_name, runs_in_blender

OUTSIDE = [name for name, path in all_scripts().items() if not runs_in_blender(path)]


@pytest.mark.parametrize("name", OUTSIDE)
def test_a_script_that_runs_outside_blender_imports(name):
    importlib.import_module(module_name(name))
