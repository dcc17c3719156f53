"""The script that Blender starts with. It hands a job to the extension in the private profile."""

import importlib
import json
import sys
from pathlib import Path

if __name__ == "__main__":
    import bpy  # Under the bpy module, this import is what starts Blender.

    job = json.loads(Path(sys.argv[-1]).read_bytes())
    sys.path[:0] = job["tools"]
    if job["enable"]:
        bpy.ops.preferences.addon_enable(module=job["module"])
    importlib.import_module(job["module"] + ".headless").run(job["task"], job["data"])
