"""Blender's peak memory over a 4K frame of the station in each look, against a plain render's.

python3 scripts/start.py measurements/looks_memory [PRESET]...
"""

import sys
import tempfile
from pathlib import Path

from rushing_place.effects.presets import shipped_looks
from scripts.launching import run_in_blender

IN_BLENDER = False


def peak_megabytes(preset: str) -> float:
    """In a new Blender, since a peak never falls."""
    with tempfile.TemporaryDirectory() as folder:
        run_in_blender("measurements/looks_memory_in_blender", f"{folder}/peak", preset)
        return float(Path(folder, "peak").read_text())


if __name__ == "__main__":
    plain = peak_megabytes("")
    print(f"A plain render peaks at {plain:.0f} MB.\n| Look | Times that |\n|---|---|")
    for name in sys.argv[1:] or shipped_looks():
        print(f"| `{name}` | {peak_megabytes(name) / plain:.1f} |", flush=True)
