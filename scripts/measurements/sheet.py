"""Time `sheet` on one frame, beside `stylize` giving that frame one look at its full size.

    python3 scripts/start.py measurements/sheet PASSES.exr

The first sheet compiles what the cache lacks. The others are the best of three turns.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scripts import ROOT

IN_BLENDER = False


def seconds(*arguments: object) -> tuple[float, float]:
    """By the clock, and of processor time, which other work on the machine hardly changes."""
    start, before = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "rushing_place.cli", *map(str, arguments)]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main() -> None:
    passes = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as folder:
        sheet = ("sheet", passes, "-o", Path(folder, "sheet.png"))
        one = ("stylize", passes, "--look", "comic", "--fit", "-o", Path(folder, "comic.png"))
        rows = {"First sheet": seconds(*sheet)}
        for name, arguments in (("Later sheets", sheet), ("stylize, in comic", one)):
            rows[name] = min(seconds(*arguments) for _ in range(3))
    for name, (clock, processor) in rows.items():
        print(f"{name:20} {clock:6.1f} s by the clock, {processor:6.1f} s of processor time")


if __name__ == "__main__":
    main()
