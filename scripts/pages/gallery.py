"""Write docs/guides/gallery.md from the shipped presets and the manual's own pictures.

A test checks that it is current. The scripts in pictures/ render the pictures.
"""

import re
import tomllib
from pathlib import Path

from rushing_place.preset_files import shipped
from scripts import ROOT

IN_BLENDER = False

PAGE = ROOT / "docs/guides/gallery.md"
# Each section's title, its folder of presets, and the pages whose pictures it shows.
_SECTIONS = [
    ("The demo film", "", ["film"]),
    ("Looks", "looks", ["looks", "drawing", "marks", "print", "media", "painterly"]),
    ("Materials", "materials", ["materials", "outlines", "water-and-fire"]),
    ("Days", "days", ["lighting"]),
    ("Trees and the canvas", "trees", ["trees", "canvas"]),
    ("Elements", "elements", ["elements", "sky-and-air"]),
    ("People and icons", "", ["people", "thumbnails"]),
]


def gallery() -> str:
    lines = [
        "# Gallery",
        "",
        "Click a picture for its page. `scripts/pages/gallery.py` writes this one.",
    ]
    for title, kind, pages in _SECTIONS:
        lines += ["", f"## {title}"]
        for page in pages:
            lines += ["", *_pictures(page)]
        if kind:
            lines += ["", "| Preset | Is |", "|---|---|", *map(_row, shipped(kind).values())]
    return "\n".join(lines) + "\n"


def _pictures(page: str) -> list[str]:
    found = re.findall(r"!\[(.*?)\]\((.*?)\)", PAGE.with_stem(page).read_text("utf-8"))
    width = "49%" if page == "film" else "100%"
    return [
        f'<a href="{page}.md"><img src="{path}" alt="{words}" width="{width}"></a>'
        for words, path in found
    ]


def _row(preset: Path) -> str:
    return f"| `{preset.stem}` | {tomllib.loads(preset.read_text('utf-8'))['description']} |"


if __name__ == "__main__":
    PAGE.write_text(gallery(), encoding="utf-8")
