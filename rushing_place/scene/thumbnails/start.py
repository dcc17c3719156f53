"""The script that the sidebar's second Blender starts with."""

import importlib.util
import json
import sys
from pathlib import Path

if __name__ == "__main__":
    # Factory settings know nothing of the repository that the extension was installed in.
    package = Path(__file__).parents[2] / "__init__.py"
    spec = importlib.util.spec_from_file_location("rushing_place", package)
    assert spec and spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    request = json.loads(Path(sys.argv[-1]).read_bytes())
    importlib.import_module(f"{spec.name}.headless").run("render_thumbnails", request)
