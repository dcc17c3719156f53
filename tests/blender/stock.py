"""A second Blender, as a farm has it: factory settings, no extension and scripts off."""

import subprocess
import tempfile
from pathlib import Path

from rushing_place.blender.program import this_blender


def run_in_stock_blender(script, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.py")
        path.write_text(script, "utf-8")
        subprocess.run(this_blender().script_command(path, *map(str, arguments)), check=True)
