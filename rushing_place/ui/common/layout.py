"""Sub-panels, rows and pop-ups, drawn alike everywhere."""

import textwrap

import bpy
from bpy.types import NodeSocket, UILayout, bpy_struct


def section(
    layout: UILayout,
    title: str,
    owner: bpy_struct | None = None,
    switch: str = "",
    *,
    is_open: bool = False,
) -> UILayout | None:
    """The body of a sub-panel, if it is open. Its switch goes in the header.

    Blender remembers whether it is open by its title, separately in each panel.
    """
    header, body = layout.panel(f"rushing_place {title}", default_closed=not is_open)
    if owner:
        header.prop(owner, switch, text="")
    header.label(text=title)
    return body


def inner_panel(layout: UILayout, key: str) -> tuple[UILayout, UILayout | None]:
    """The header and body of a closed sub-panel, indented from the one that holds it."""
    indented = layout.row()
    indented.separator(factor=0.5)
    return indented.column().panel(f"rushing_place {key}", default_closed=True)


def labelled(layout: UILayout, label: str) -> UILayout:
    split = layout.split(factor=0.4, align=True)
    split.label(text=label)
    return split


def draw_socket(layout: UILayout, socket: NodeSocket) -> None:
    row = layout.row(align=True)
    if socket.is_linked:
        row.label(text=f"{socket.name}: set by nodes", icon="NODETREE")
        return
    if socket.type in {"MENU", "RGBA"}:
        labelled(row, socket.name).prop(socket, "default_value", text="")
    else:
        # A name inside its field has the sidebar's whole width, so none is clipped.
        row.prop(socket, "default_value", text=socket.name)
    row.prop_decorator(socket, "default_value", index=-1)


def draw_note(layout: UILayout, text: str, icon: str = "INFO") -> None:
    """A sentence or two, broken into lines that fit the sidebar."""
    column = layout.column(align=True)
    column.scale_y = 0.8
    for number, line in enumerate(textwrap.wrap(text, 34)):
        column.label(text=line, icon="BLANK1" if number else icon, translate=False)


def show_message(text: str, icon: str) -> None:
    """A pop-up, for code that has no operator to report through."""
    if bpy.app.background:
        print(text)
        return
    manager = bpy.context.window_manager
    with bpy.context.temp_override(window=bpy.context.window or manager.windows[0]):
        manager.popup_menu(lambda menu, _: menu.layout.label(text=text), icon=icon)
