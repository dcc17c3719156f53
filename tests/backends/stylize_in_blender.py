"""Blender's side of test_agreement.py. Arguments: the extension's parent folder, a work folder."""

import sys
from pathlib import Path

if __name__ == "__main__":
    import bpy  # noqa: F401
    import numpy as np

    installed, backend, folder = sys.argv[-3:]
    sys.path.insert(0, installed)
    from rushing_place.effects.presets import load_look

    if backend == "compositor":
        from rushing_place.scene.arrays import Stylizer
    else:
        from rushing_place.backends.glsl.arrays import Stylizer

    inputs = dict(np.load(Path(folder, "inputs.npz")))
    for path in Path(folder).glob("*.toml"):
        np.save(path.with_suffix(f".{backend}.npy"), Stylizer(load_look(path))(inputs))
    if backend != "compositor":
        import gpu

        assert backend == "default" or gpu.platform.backend_type_get() == backend.upper()
