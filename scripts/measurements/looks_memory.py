"""Blender's peak memory over a 4K frame of the station in each look, against a plain render's.

python3 scripts/start.py measurements/looks_memory [PRESET]...
"""

import sys
import tempfile
from pathlib import Path

from rushing_place.effects.presets import shipped_looks
from scripts.launching import run_in_blender

IN_BLENDER = False


def peak_megabytes(*arguments: str) -> float:
    """In a new Blender, since a peak never falls."""
    with tempfile.TemporaryDirectory() as folder:
        run_in_blender("measurements/looks_memory_in_blender", f"{folder}/peak", *arguments)
        return float(Path(folder, "peak").read_text())


if __name__ == "__main__":
    plain = peak_megabytes()
    print(f"A plain render peaks at {plain:.0f} MB.")
    print("| Look | Its passes alone | The whole look |\n|---|---|---|")
    for name in sys.argv[1:] or shipped_looks():
        passes, whole = peak_megabytes(name, "--passes-alone"), peak_megabytes(name)
        print(f"| `{name}` | {passes / plain:.1f} | {whole / plain:.1f} |", flush=True)
