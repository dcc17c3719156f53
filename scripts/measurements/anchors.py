"""Measure how well marks hold, and what that costs, at 720p.

python3 scripts/start.py measurements/anchors [moves] [hidden] [dolly] [noise] [cost] [strokes]
python3 scripts/start.py measurements/anchors character --shot FILE.blend RIG [--frames 2 5 9]
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object, Scene

from rushing_place.demo import build_shot
from rushing_place.effects.look import Look
from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from scripts.testbed import moves
from scripts.testbed.holding import (
    holding,
    marks_of,
    rig_motion,
    stroke_error,
    stylised,
    true_motion,
)
from scripts.testbed.moves import Move
from scripts.testbed.rendering import cpu_seconds, render, set_engine, set_size
from scripts.testbed.saved_passes import saved_frame

ENGINES = {"cycles": "CYCLES", "eevee": "BLENDER_EEVEE"}
MARKS = ["cross-hatch", "stipple", "engraving", "halftone"]
_DOLLY_STEP = 11  # frames between those that are measured


def fresh_set() -> Scene:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    moves.build_set(scene)
    set_size(scene, 1280, 720)
    scene.cycles.max_bounces = 0
    return scene


def measure_moves(engine: str, shots: dict[str, Move], samples: int = 8) -> None:
    print("| Move | Pixels a frame | Look | Slide | Tone error | Spacing |")
    for name, move in shots.items():
        scene = fresh_set()
        truth = true_motion(scene, 8, move(scene))
        set_engine(scene, engine, samples)
        anchor = "camera" if move is moves.pan else "surface"
        looks = {preset: marks_of(preset, anchor=anchor) for preset in MARKS}
        looks["halftone on screen"] = marks_of("halftone")
        for look, held in zip(looks, holding(scene, [*looks.values()], 8, truth), strict=True):
            figures = f"{held.slide:.3f} | {held.tone_error:.1f} | {held.spacing:.1f}"
            print(f"| {name} | {held.speed:.0f} | {look} | {figures} |", flush=True)


def _replace_set(scene: Scene, rig: Object) -> None:
    """With a bare floor, which casts no shadow for the character to run through."""
    meshes = {each for each in scene.objects if each.type == "MESH" or each.instance_collection}
    bpy.data.batch_remove(meshes - set(rig.children_recursive))
    bpy.ops.mesh.primitive_plane_add(size=200)


def measure_character(engine: str, path: str, rig: str, frames: list[int], is_plain: bool) -> None:
    print("| Frame | Look | Slide | Tone error | Spacing | Pixels a frame |")
    for frame in frames:
        bpy.ops.wm.open_mainfile(filepath=path)
        scene = bpy.context.scene
        set_size(scene, 1280, 720)
        if is_plain:
            _replace_set(scene, scene.objects[rig])
        truth = rig_motion(scene, frame, scene.objects[rig])
        set_engine(scene, engine, 8)
        looks = [marks_of(preset, anchor="surface") for preset in MARKS]
        for preset, held in zip(MARKS, holding(scene, looks, frame, truth), strict=True):
            print(f"| {frame} | {preset} |", *(f"{each:.3f} |" for each in held), flush=True)


def measure_strokes(engine: str, figure: Move) -> None:
    scene = fresh_set()
    truth = true_motion(scene, 8, figure(scene))
    set_engine(scene, engine, 16)
    painted = [
        load_look("painterly").with_settings([f"painterly.anchor={each}"])
        for each in ("surface", "screen")
    ]
    surface, screen, plain = stroke_error(scene, [*painted, Look.of()], 8, truth)
    print(f"Strokes' error: {surface:.2f} anchored, {screen:.2f} on screen, {plain:.2f} unpainted")


def measure_dolly(engine: str) -> None:
    scene, looks = fresh_set(), [marks_of(preset, anchor="surface") for preset in MARKS]
    moves.dolly(scene)
    rows = []
    for frame in range(2, moves.DOLLY_FRAMES + 1, _DOLLY_STEP):
        truth = true_motion(scene, frame)
        set_engine(scene, engine, 2)
        rows.append(holding(scene, looks, frame, truth))
    for preset, found in zip(MARKS, np.moveaxis(np.array(rows), 0, 2), strict=True):
        slides, errors, spacings, speeds = found
        print(
            f"8x dolly at {np.median(speeds):.0f} px a frame, {preset}: "
            f"spacing runs from {spacings.min():.1f} to {spacings.max():.1f}; "
            f"slide has a median of {np.median(slides):.3f} and is at most {slides.max():.3f}; "
            f"tone error is at most {errors.max():.1f}"
        )


def measure_noise(engine: str) -> None:
    scene, looks = fresh_set(), [marks_of(preset, anchor="surface") for preset in MARKS]
    set_engine(scene, engine, 64)
    scene.cycles.use_animated_seed, scene.cycles.max_bounces = True, 4
    first, second = (stylised(scene, looks, frame)[1:] for frame in (1, 2))
    for preset, one, other in zip(MARKS, first, second, strict=True):
        print(f"New seed, {preset}: {(abs(one - other) > 0.5).mean():.2%} of pixels flip")


def measure_cost(engine: str) -> None:
    scene = build_shot("station")[0]
    set_size(scene, 1280, 720)
    with saved_frame(scene, 24) as saved:
        for preset in MARKS:
            replays = [
                saved.replay(marks_of(preset, anchor=each)) for each in ("surface", "screen")
            ]
            surface, screen = np.min([[cpu_seconds(s) for s in replays] for _ in range(5)], axis=0)
            print(f"Compositor, {preset}: surface takes {surface / screen:.2f} times screen")
    set_engine(scene, engine, 1)
    render(scene)  # compiles shaders
    set_engine(scene, engine, 64)
    times = []
    for anchor in ("surface", "screen"):
        apply_look(scene, marks_of("stipple", anchor=anchor))
        scene.render.use_compositing = False
        times.append(cpu_seconds(scene))
    print(f"The extra passes add {times[0] / times[1] - 1:.1%} to the demo at 64 samples")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all of them if none is named")
    parser.add_argument("--engine", choices=ENGINES, help="both if not given")
    parser.add_argument("--figure", type=Path, help="a skinned glTF, in place of the built-in one")
    parser.add_argument("--clip", default="Run")
    parser.add_argument("--shot", nargs=2, metavar=("FILE", "RIG"), help="for the part character")
    parser.add_argument("--plain", action="store_true", help="take the shot's set away")
    parser.add_argument("--frames", nargs="+", type=int, default=[5])
    given = parser.parse_args()
    figure = moves.imported(given.figure, given.clip) if given.figure else moves.bending
    cameras: dict[str, Move] = {"truck": moves.truck, "orbit": moves.orbit, "pan": moves.pan}
    hard_to_see: dict[str, Move] = {"window": moves.behind_window, "nodes": moves.warping}
    parts: dict[str, Callable[[str], None]] = {
        "moves": lambda engine: measure_moves(engine, cameras | {"figure": figure}),
        "hidden": lambda engine: measure_moves(
            engine, hard_to_see, 16 if engine == "CYCLES" else 2
        ),
        "strokes": lambda engine: measure_strokes(engine, figure),
        "dolly": measure_dolly,
        "noise": measure_noise,
        "cost": measure_cost,
    }
    if given.shot:
        path, rig = given.shot
        parts["character"] = lambda engine: measure_character(
            engine, path, rig, given.frames, given.plain
        )
    for engine in [given.engine] if given.engine else ENGINES:
        print(f"## {engine}")
        for part in given.parts or parts:
            parts[part](ENGINES[engine])
