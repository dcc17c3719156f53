"""The half of `layers` that renders: the kitchen as a comic, with each layer over white."""

import sys
from pathlib import Path

import numpy as np

from rushing_place.effects.presets import load_look
from rushing_place.scene.look import apply_look
from rushing_place.scene.subject import set_subject
from scripts.pictures.drawing_in_blender import plain_kitchen
from scripts.testbed.rendered_layers import layers_of
from scripts.testbed.stacking import levels_over

if __name__ == "__main__":
    scene, folder = plain_kitchen(), Path(sys.argv[1])
    apply_look(scene, load_look("comic").with_settings(["levels.subject_distance=3.5"]))
    set_subject(scene, [scene.objects["Lead"]])
    for name, layer in layers_of(scene, folder)[1].items():
        np.save(folder / f"{name}.npy", np.rint(levels_over(layer, 1)[::-1]).astype(np.uint8))
