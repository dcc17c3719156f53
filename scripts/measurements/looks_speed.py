"""Time each look at 1080p, against Blender's anisotropic Kuwahara at size 12.

python3 scripts/start.py measurements/looks_speed [PRESET]...
"""

import json
import sys
import tempfile
from pathlib import Path

from rushing_place.effects.presets import shipped_looks
from scripts.launching import run_in_blender
from scripts.testbed.numba_times import numba_seconds

IN_BLENDER = False


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run_in_blender("measurements/looks_speed_in_blender", folder, *names)
        seconds = json.loads(Path(folder, "seconds.json").read_text())
        in_numba = numba_seconds(Path(folder, "passes.exr"), names)
    peer = seconds["kuwahara"]
    print(f"Kuwahara takes {peer:.1f} s of CPU, and the plain render {seconds['plain']:.1f} s.")
    print("| Look | Compositing | With its passes | In numba |\n|---|---|---|---|")
    for name in names:
        compositing, passes = seconds["looks"][name]
        times = compositing, compositing + passes, in_numba[name]
        print(f"| `{name}` |", " | ".join(f"{peer / each:.1f}" for each in times), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or list(shipped_looks()))
