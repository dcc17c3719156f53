"""The half of `print` and `media` that renders: the kitchen that the page on drawing shows."""

import sys
from pathlib import Path

from scripts.pictures.drawing_in_blender import plain_kitchen, render_looks

if __name__ == "__main__":
    render_looks(plain_kitchen(), Path(sys.argv[1]), sys.argv[2:])
