"""The script that a second Blender starts with. Its argument is a `second_blender.Job`, as JSON."""

import importlib.util
import json
import sys
from pathlib import Path
from types import ModuleType


def import_file(name: str, path: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    job_file = Path(sys.argv[-1])
    job = json.loads(job_file.read_bytes())
    if job["watchdog"]:
        import_file("watchdog", job["watchdog"]).start(job_file.parent)

    import bpy  # Under the bpy module, this import is what starts Blender.

    sys.path[:0] = job["tools"]
    if job["source"]:
        import_file(job["module"], job["source"])
    if job["enable"]:
        bpy.ops.preferences.addon_enable(module=job["module"])
    importlib.import_module(job["module"] + ".headless").run(job["task"], job["data"])
