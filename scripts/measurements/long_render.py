"""Whether a long render survives being killed, and whether its memory grows.

    python3 scripts/start.py measurements/long_render kills|memory [SHOT.blend]

The shot is the station demo unless one is given. Frames are tiny, with halftone on surfaces.
`memory` reads /proc, so it needs Linux. The exit status is 1 if the promise does not hold.
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from scripts import ROOT
from scripts.testbed.killing import contents, kill_at_random

IN_BLENDER = False

TINY = ["--engine", "cycles", "--samples", "1", "--size", "64x36"]
LOOK = ["--look", "halftone", "--set", "halftone.anchor=surface", "--set", "halftone.density=9"]
KILLS, KILLED_FRAMES = 10, 48
SHORT, LONG, MOST_GROWTH = 50, 500, 0.1


def start(*arguments: object) -> "subprocess.Popen[str]":
    command = [sys.executable, "-m", "rushing_place.cli", *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, text=True)


def finish(process: "subprocess.Popen[str]") -> None:
    if process.wait():
        sys.exit("The command failed.")


def survives_kills(shot: Path, scratch: Path) -> bool:
    render = ["render", shot, *TINY, *LOOK, "--frames", f"1-{KILLED_FRAMES}", "--video", "-o"]
    whole, killed = scratch / "whole", scratch / "killed"
    finish(start(*render, whole))
    times = sorted(frame.stat().st_mtime for frame in whole.glob("*.png"))
    three_frames = 3 * (times[-1] - times[0]) / len(times)
    counts = kill_at_random(lambda: start(*render, killed), killed, KILLS, three_frames, seed=1)
    finish(start(*render, killed))
    is_same = contents(killed) == contents(whole)
    print(f"Killed with {counts} of {KILLED_FRAMES} frames. Same files, byte for byte: {is_same}")
    return is_same


def peak_megabytes(shot: Path, folder: Path, frames: int) -> float:
    """The most that each of the command's processes ever held, summed."""
    process = start("render", shot, *TINY, *LOOK, "--frames", f"1-{frames}", "-o", folder)
    peaks: dict[int, int] = {}
    while process.poll() is None:
        family, now = [process.pid], {}
        with suppress(OSError):
            for pid in family:
                family += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
                found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
                now[pid] = int(found[1]) if found else 0
        peaks = max(peaks, now, key=lambda each: sum(each.values()))
        time.sleep(0.2)
    finish(process)
    return sum(peaks.values()) / 1024


def memory_is_steady(shot: Path, scratch: Path) -> bool:
    short, long = (peak_megabytes(shot, scratch / str(count), count) for count in (SHORT, LONG))
    growth = long / short - 1
    print(f"{SHORT} frames: {short:.0f} MB. {LONG} frames: {long:.0f} MB ({growth:+.1%})")
    return growth <= MOST_GROWTH


if __name__ == "__main__":
    measures = {"kills": survives_kills, "memory": memory_is_steady}
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in measures:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        chosen = (
            Path(sys.argv[2]).resolve() if sys.argv[2:] else Path(name, "station/station.blend")
        )
        if not sys.argv[2:]:
            finish(start("demo", "station", *TINY, "--frames", "1", "-o", name))
        sys.exit(0 if measures[sys.argv[1]](chosen, Path(name)) else 1)
