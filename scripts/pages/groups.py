"""Write docs/reference/groups.md from the node groups' own sockets."""

from bpy.types import (
    NodeTreeInterfaceItem,
)

from rushing_place.blender.inputs import declared, is_plain, limits, menu_options, written
from rushing_place.scene.library import ASSETS, node_group
from scripts import ROOT

PAGE = ROOT / "docs/reference/groups.md"
_UNITS = {"ANGLE": "°", "EULER": "°", "DISTANCE": " m", "PIXEL": " px"}
_UNBOUNDED = 1e9


def reference() -> str:

    lines = [
        "# Material and modifier values",
        "",
        "Names as the `[values]` of a preset take them. Effects have [their own](parameters.md).",
        "`scripts/pages/groups.py` writes this page.",
    ]
    for key in sorted(path.stem for path in ASSETS.glob("nodes/*.blend")):
        group = node_group(key)
        if rows := [_row(*each) for each in declared(group).items() if is_plain(each[1])]:
            lines += ["", f"## `{key}`", "", f"{group.description}.", ""]
            lines += ["| Name | Default | Takes | Meaning |", "|---|---|---|---|", *rows]
    return "\n".join(lines) + "\n"


def _row(name: str, socket: NodeTreeInterfaceItem) -> str:

    match socket.socket_type.removeprefix("NodeSocket"):
        case "Bool":
            takes = "`true`, `false`"
        case "Color":
            takes = "`#rrggbb`"
        case "Menu":
            takes = ", ".join(map(_shown, menu_options(socket)))
        case _:
            low, high = limits(socket)
            takes = f"{low:g} to {high:g}" if high < _UNBOUNDED else f"{low:g} or more"
            takes = (takes if low > -_UNBOUNDED else "any") + _UNITS.get(socket.subtype, "")
    default = _shown(written(socket, socket.default_value))
    return f"| `{name}` | {default} | {takes} | {socket.description}. |"


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return f"`{str(value).lower()}`" if isinstance(value, bool | str) else f"{value:g}"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
