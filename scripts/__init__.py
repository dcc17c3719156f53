"""What works on the project and is not shipped. `start.py` starts the scripts in its folders."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
