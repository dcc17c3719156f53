import importlib

from scripts.finding import SCRIPTS, all_scripts, module_name, runs_in_blender


def test_every_script_that_runs_in_blender_imports():
    names = [name for name, path in all_scripts().items() if runs_in_blender(path)]
    names += [f"{path.parent.name}/{path.stem}" for path in SCRIPTS.glob("*/*_in_blender.py")]
    assert {"pictures/camp", "pictures/looks_in_blender"} <= set(names)
    for name in names:
        importlib.import_module(module_name(name))
