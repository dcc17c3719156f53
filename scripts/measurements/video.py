"""How well marks survive each encoder setting, as a Markdown table.

    python3 scripts/start.py measurements/video PASSES_FOLDER

The folder comes from `rushing-place render --save-passes`. Each look is put on those frames, which
are encoded and decoded again. A cell gives the share of pixels whose brightness is wrong by more
than 8 levels in 255, the worst error, and the file's size in bits for each pixel.
"""

import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rushing_place.cli.footage.video import FOR_PLAYERS, LOSSLESS, Encoding, writing_video
from scripts import ROOT

IN_BLENDER = False

VISIBLE = 8
BRIGHTNESS = np.array([0.2126, 0.7152, 0.0722])
LOOKS = ["one-bit", "rushing-place", "cross-hatch", "painterly"]


def h264(**options: str) -> Encoding:
    return FOR_PLAYERS._replace(options={"preset": "medium", **options})


ENCODINGS = {
    "CRF 23, the encoder's default": h264(),
    "CRF 17": h264(crf="17"),
    "CRF 10, no B-frames": h264(crf="10", bf="0"),
    **{
        f"Quantiser {each}, no B-frames": h264(qp=each, bf="0") for each in ("22", "18", "14", "10")
    },
    "Quantiser 14": h264(qp="14"),
    "FFV1": Encoding("ffv1", "bgr0", {}),
    "PNG": LOSSLESS,
}


def stylised(passes: Path, look: str, folder: Path) -> NDArray[np.uint8]:
    arguments = ["stylize", str(passes), "--look", look, "-o", str(folder)]
    command = [sys.executable, "-m", "rushing_place.cli", *arguments]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    return np.array([Image.open(path).convert("RGB") for path in sorted(folder.iterdir())])


def measured(frames: NDArray[np.uint8], encoding: Encoding, folder: Path) -> str:
    path = folder / ("a.mkv" if encoding.codec == "ffv1" else "a.mov")
    with writing_video(path, Fraction(24), encoding=encoding) as video:
        for frame in frames:
            video.add(frame)
    with av.open(str(path)) as file:
        decoded = np.array([frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)])
    height, width = frames.shape[1:3]
    errors = np.abs((decoded[:, :height, :width].astype(np.int16) - frames) @ BRIGHTNESS)
    bits = 8 * path.stat().st_size / errors.size
    return f"{(errors > VISIBLE).mean():.2%}, {errors.max():.0f}, {bits:.2f}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        clips = [stylised(Path(sys.argv[1]).resolve(), look, Path(name, look)) for look in LOOKS]
        print("| Setting |", " | ".join(LOOKS), "|\n|---" + "|---" * len(LOOKS) + "|")
        for label, setting in ENCODINGS.items():
            cells = [measured(clip, setting, Path(name)) for clip in clips]
            print(f"| {label} |", " | ".join(cells), "|")
