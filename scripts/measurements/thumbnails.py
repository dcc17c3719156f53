"""Blender's peak memory through a long batch of icons, on Linux.

python3 scripts/start.py measurements/thumbnails MODEL [COUNT] [LOOK]
"""

import contextlib
import io
import resource
import sys
import tempfile
from pathlib import Path

from rushing_place.scene.thumbnails.batch import Batch, models_in
from rushing_place.scene.thumbnails.rendering import render_icons
from rushing_place.scene.thumbnails.style import Style


def main(model: str, *options: str) -> None:
    tenth = int(options[0]) // 10 if options else 20
    style = Style(64, 64, samples=1, look=options[1] if options[1:] else None)
    with tempfile.TemporaryDirectory() as folder:
        for part in range(1, 11):
            batch = Batch(models_in([Path(model)]) * tenth, Path(folder), style)
            with contextlib.redirect_stdout(io.StringIO()):
                render_icons(**batch.request())
            assert len(list(Path(folder).iterdir())) == tenth, "The model gave no icons"
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{part * tenth} icons: {peak:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
