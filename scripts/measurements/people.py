"""Measure how far planted feet slide, and what a crowd and baking cloth cost.

python3 scripts/start.py measurements/people
"""

import time
from collections.abc import Callable

import bpy
from bpy.types import Object, Scene

from rushing_place.demo.stage import empty_stage
from rushing_place.scene.cloth.paper import add_paper
from rushing_place.scene.cloth.ribbons import add_ribbons
from rushing_place.scene.people.crowd import add_crowd, key_pace
from rushing_place.scene.people.mannequin import add_mannequin
from rushing_place.scene.people.walking import play_cycle, walk_along
from scripts.testbed.footfalls import crowd_balls, mannequin_balls, slides, track
from scripts.testbed.slide import Array

FRAMES = range(1, 101)
RISING = {1: 0.0, 100: 5.0}


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def play(scene: Scene) -> None:
    for frame in FRAMES:
        scene.frame_set(frame)


def ring() -> tuple[Scene, Object]:
    scene = empty_stage("Ring", FRAMES, 24)
    bpy.ops.curve.primitive_bezier_circle_add(radius=8)
    return scene, bpy.context.object


def report(title: str, moves: Array) -> None:
    mean, worst = moves.mean() * 1000, moves.max() * 1000
    print(f"{title}: {len(moves)} planted, mean {mean:.3f} mm, worst {worst:.2f} mm")


def main() -> None:
    scene, path = ring()
    crowd = add_crowd(scene.collection, path, count=100)
    key_pace(scene, crowd, RISING)
    report("Crowd", slides(track(scene, FRAMES, crowd_balls, crowd)))
    crowd_cost = cpu_seconds(play, scene)

    scene, path = ring()
    rig = add_mannequin(scene.collection)
    walk_along(scene, rig, path, RISING)
    report("Mannequin", slides(track(scene, FRAMES, mannequin_balls, rig)))
    print(f"A crowd of 100 costs as much as {crowd_cost / cpu_seconds(play, scene):.1f} mannequins")

    scene = empty_stage("Cloth", FRAMES, 24)
    rig = add_mannequin(scene.collection)
    play_cycle(scene, rig, "walk")
    bakes = cpu_seconds(add_paper, scene, scene.collection), cpu_seconds(add_ribbons, scene, rig)
    print("\nBaking takes {:.1f} s of CPU for paper, and {:.1f} s for ribbons".format(*bakes))


if __name__ == "__main__":
    main()
