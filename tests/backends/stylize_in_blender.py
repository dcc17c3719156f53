"""Blender's side of test_agreement.py. It writes each named look's picture in the work folder."""

import sys
from pathlib import Path

if __name__ == "__main__":
    import bpy  # noqa: F401
    import numpy as np

    installed, backend, folder, names = sys.argv[-4:]
    sys.path.insert(0, installed)
    from rushing_place.effects.presets import load_look

    if backend == "compositor":
        from rushing_place.scene.compositing.stylizer import Stylizer
    else:
        from rushing_place.backends.glsl.arrays import Stylizer

    inputs = dict(np.load(Path(folder, "inputs.npz")))
    for path in (Path(folder, f"{name}.toml") for name in names.split(",")):
        look, layer = load_look(path), path.stem.partition("@")[2]
        look = look.showing(len(look.steps) - 1, layer) if layer else look
        np.save(path.with_suffix(f".{backend}.npy"), Stylizer(look)(inputs))
    if backend != "compositor":
        import gpu

        assert backend == "default" or gpu.platform.backend_type_get() == backend.upper()
