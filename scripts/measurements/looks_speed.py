"""Time each look on the CPU compositor at 1080p, against Blender's Classic Kuwahara at size 8.

python3 scripts/start.py measurements/looks_speed [PRESET]...
"""

import sys

from rushing_place.demo import build_shot
from rushing_place.effects.presets import load_look, shipped_looks
from scripts.testbed.rendering import cpu_seconds
from scripts.testbed.saved_passes import saved_frame

ROUNDS = 3


def main(names: list[str]) -> None:

    looks = {name: load_look(name) for name in names or shipped_looks()}
    with saved_frame(build_shot("station")[0], 24) as saved:
        scenes = {
            "nothing": saved.replay(),
            "kuwahara": saved.through("CompositorNodeKuwahara", Type="Classic", Size=8),
            "view": saved.through("CompositorNodeConvertToDisplay"),
        }
        scenes["view"].compositing_node_group.nodes[-1].view_settings.view_transform = "AgX"
        scenes |= {name: saved.replay(look) for name, look in looks.items()}
        # Taking turns spreads any drift in the machine's speed over all of them.
        rounds = [
            {name: cpu_seconds(scene) for name, scene in scenes.items()} for _ in range(ROUNDS)
        ]
    best = {name: min(times[name] for times in rounds) for name in scenes}
    kuwahara, view = (best[name] - best["nothing"] for name in ("kuwahara", "view"))
    print(f"Classic Kuwahara: {kuwahara * 1000:.0f} ms of CPU. AgX alone: {view * 1000:.0f} ms.")
    print("| Look | Its own cost | With AgX |\n|---|---|---|")
    for name in looks:
        whole = best[name] - best["nothing"]
        print(f"| `{name}` | {(whole - view) / kuwahara:.2f} | {whole / kuwahara:.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
