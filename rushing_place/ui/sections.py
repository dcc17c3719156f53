"""Sub-panels, drawn alike everywhere."""

from typing import Any


def section(
    layout: Any, title: str, owner: Any = None, switch: str = "", *, is_open: bool = False
) -> Any:
    """The body of a sub-panel, if it is open. Its switch goes in the header.

    Blender remembers which are open by title, for each panel apart.
    """
    header, body = layout.panel(f"rushing_place {title}", default_closed=not is_open)
    if owner:
        header.prop(owner, switch, text="")
    header.label(text=title)
    return body


def inner_panel(layout: Any, key: str) -> tuple[Any, Any]:
    """The header and body of a closed sub-panel, set in from the one that holds it."""
    indented = layout.row()
    indented.separator(factor=0.5)
    return indented.column().panel(f"rushing_place {key}", default_closed=True)
