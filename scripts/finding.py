"""The scripts that start.py offers, by names such as `pictures/looks`."""

from pathlib import Path

from . import ROOT

SCRIPTS = ROOT / "scripts"
_FOLDERS = ("measurements", "pages", "pictures")


def all_scripts() -> dict[str, Path]:
    """A file named `*_in_blender.py` is not one: it is the half of a script that needs Blender."""
    paths = [path for folder in _FOLDERS for path in sorted(SCRIPTS.glob(f"{folder}/[a-z]*.py"))]
    return {
        f"{path.parent.name}/{path.stem}": path
        for path in paths
        if not path.stem.endswith("_in_blender")
    }


def module_name(name: str) -> str:
    return f"scripts.{name.replace('/', '.')}"


def runs_in_blender(script: Path) -> bool:
    return "IN_BLENDER = False" not in script.read_text("utf-8").splitlines()
