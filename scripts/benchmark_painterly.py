#!/usr/bin/env python3
"""Time the painterly filter at 1080p beside Blender's anisotropic Kuwahara, pykuwahara and G'MIC.

python scripts/benchmark_painterly.py

The last two are timed if installed: `pip install pykuwahara`, and `gmic` on the PATH.
"""

import importlib.util
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from in_blender import blender_arguments, run_in_blender

RADIUS = 12


def filter_alone(radius: float) -> Any:
    from rushing_place.effects.look import Look, Step

    return Look.of(Step.of("painterly", strokes=False, radius_along=radius, radius_across=radius))


def time_in_blender(folder: Path) -> None:
    import bpy
    from measuring.rendering import cpu_seconds
    from measuring.saved_passes import saved_frame

    from rushing_place.demo import build_shot
    from rushing_place.effects.look import Look
    from rushing_place.effects.presets import load_look
    from rushing_place.scene.look import apply_look

    def best(scene: Any, rounds: int = 3) -> float:
        return min(cpu_seconds(scene) for _ in range(rounds))

    scene: Any = build_shot("station")[0]
    radii = [f"painterly.radius_{way}={RADIUS}" for way in ("along", "across")]
    whole = load_look("painterly").with_settings(radii)
    with saved_frame(scene, 24) as saved:
        peer = saved.through("CompositorNodeKuwahara", Size=RADIUS)
        seconds = {"Blender": best(peer, 1) - best(saved.replay())}
        plain = best(saved.replay(Look.of()))
        for radius in (RADIUS, 8, 32):
            seconds[f"compositor {radius}"] = best(saved.replay(filter_alone(radius))) - plain
    # The whole look is what it adds to a real render, its extra layer and passes included.
    apply_look(scene, Look.of())
    plain = best(scene)
    scene.render.filepath = str(folder / "frame.png")
    bpy.ops.render.render(write_still=True)
    apply_look(scene, whole)
    seconds["compositor, whole look"] = best(scene) - plain
    (folder / "seconds.json").write_text(json.dumps(seconds))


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
    import numpy as np
    from PIL import Image

    from rushing_place.backends.cpu import Stylizer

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
    if arguments := blender_arguments():
        time_in_blender(Path(arguments[0]))
    else:
        with tempfile.TemporaryDirectory() as name:
            if status := run_in_blender(__file__, [name]):
                sys.exit(status)
            found = json.loads(Path(name, "seconds.json").read_text())
            found |= time_on_host(Path(name, "frame.png"))
        print("| Filter | CPU seconds | Times as fast as Blender's |")
        for label, each in found.items():
            print(f"| {label} | {each:.2f} | {found['Blender'] / each:.1f} |")
