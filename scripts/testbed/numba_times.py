"""How long the CPU back end takes over each look. It needs numba, so it runs outside Blender."""

import time
from collections.abc import Iterable
from pathlib import Path

from rushing_place.backends.cpu import Stylizer
from rushing_place.cli.footage.image_reading import read_image
from rushing_place.effects.presets import load_look, shipped_looks

TURNS = 3


def numba_seconds(passes: Path, presets: Iterable[str] = ()) -> dict[str, float]:
    """CPU seconds of all threads for one frame that `--save-passes` wrote, by look.

    Each is the best of its turns, after one that compiles. No presets means every shipped look.
    """
    seconds = {}
    for preset in list(presets) or shipped_looks():
        look = load_look(preset)
        inputs = read_image(passes, look.frame_inputs(), {}).inputs
        stylize, turns = Stylizer(look), []
        for _ in range(TURNS + 1):
            start = time.process_time()
            stylize(inputs)
            turns.append(time.process_time() - start)
        seconds[preset] = min(turns[1:])
    return seconds
