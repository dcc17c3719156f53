"""The half of `looks_speed` that times Blender, and saves the passes that it used."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

import bpy
from bpy.types import Scene

from rushing_place.demo import build_shot
from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look
from rushing_place.scene.film.saved_passes import add_pass_writer
from rushing_place.scene.look import apply_look, remove_look
from scripts.testbed.painterly_filter import RADIUS
from scripts.testbed.rendering import cpu_seconds
from scripts.testbed.saved_passes import saved_frame

FRAME, SAMPLES, ROUNDS = 24, 4, 2


def least_of_turns(scenes: Mapping[str, Scene]) -> dict[str, float]:
    """Taking turns spreads any drift in the machine's speed over all of them."""
    rounds = [{name: cpu_seconds(each) for name, each in scenes.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in scenes}


def render_seconds(scene: Scene, looks: Mapping[str, Look]) -> dict[str, float]:
    """With each look's passes and extra layers, and without its compositing."""
    timed: dict[tuple[object, ...], float] = {}
    seconds = {}
    for name, look in looks.items():
        apply_look(scene, look)
        scene.render.use_compositing = False
        layer = scene.view_layers[0]
        switches = (getattr(layer, each) for each in dir(layer) if each.startswith("use_pass"))
        if (passes := (len(scene.view_layers), *switches)) not in timed:
            timed[passes] = least_of_turns({name: scene})[name]
        seconds[name] = timed[passes]
        remove_look(scene)
    return seconds


def main(folder: Path, names: list[str]) -> None:
    scene, looks = build_shot("station")[0], {name: load_look(name) for name in names}
    scene.cycles.samples = SAMPLES
    with saved_frame(scene, FRAME) as saved:
        kuwahara = cpu_seconds(saved.through("CompositorNodeKuwahara", Size=RADIUS))
        replays = {name: saved.replay(look) for name, look in looks.items()}
        composited = least_of_turns({"": saved.replay(), **replays})
    rendered = render_seconds(scene, {"": Look.of(), **looks})
    added = {name: [each[name] - each[""] for each in (composited, rendered)] for name in names}
    seconds = {"kuwahara": kuwahara - composited[""], "plain": rendered[""], "looks": added}
    (folder / "seconds.json").write_text(json.dumps(seconds))

    scene.render.use_compositing = True
    writer = add_pass_writer(scene)
    writer.directory, writer.file_name = str(folder), "passes"
    bpy.ops.render.render(scene=scene.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
