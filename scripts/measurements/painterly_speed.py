"""Time the painterly filter at 1080p beside Blender's anisotropic Kuwahara, pykuwahara and G'MIC.

python3 scripts/start.py measurements/painterly_speed

The last two are timed if installed: `pip install pykuwahara`, and `gmic` on the PATH.
"""

import importlib.util
import json
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from rushing_place.backends.cpu import Stylizer
from scripts.launching import run_in_blender
from scripts.testbed.painterly_filter import RADIUS, filter_alone

IN_BLENDER = False


def cpu_time(work: Callable[[], object]) -> float:
    """The least of three runs, in this process and its children."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _ in range(3):
        start = now()
        work()
        times.append(now() - start)
    return min(times)


def time_on_host(frame: Path) -> dict[str, float]:

    picture = np.array(Image.open(frame).convert("RGB"))
    seconds = {}
    for radius in (RADIUS, 8, 32):
        stylize = Stylizer(filter_alone(radius))
        seconds[f"numba {radius}"] = cpu_time(partial(stylize, {"image": picture}))
    if importlib.util.find_spec("pykuwahara"):
        kuwahara = importlib.import_module("pykuwahara").kuwahara
        seconds["pykuwahara"] = cpu_time(lambda: kuwahara(picture, "gaussian", RADIUS))
    if gmic := shutil.which("gmic"):
        filtered, loaded = (
            cpu_time(partial(subprocess.check_call, [gmic, "v", "-1", frame, *steps, "rm"]))
            for steps in (["kuwahara", str(RADIUS)], [])
        )
        seconds["G'MIC"] = filtered - loaded
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        run_in_blender("measurements/painterly_speed_in_blender", name)
        found = json.loads(Path(name, "seconds.json").read_text())
        found |= time_on_host(Path(name, "frame.png"))
    print("| Filter | CPU seconds | Times as fast as Blender's |")
    for label, each in found.items():
        print(f"| {label} | {each:.2f} | {found['Blender'] / each:.1f} |")
