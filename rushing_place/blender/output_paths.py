"""Paths as Blender's render output and File Output nodes take them."""

from pathlib import Path


def as_output_path(path: Path | str) -> str:
    """With its braces doubled. Blender would read single ones as a template's variable."""
    return str(path).replace("{", "{{").replace("}", "}}")
