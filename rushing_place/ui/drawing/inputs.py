"""Drawing the inputs of a group node or a modifier, from the group's own interface."""

from collections.abc import Container
from typing import Any

from ...scene.inputs import field, group_of
from .values import labelled

_NOT_DRAWN = {"NodeSocketGeometry", "NodeSocketShader", "NodeSocketMatrix"}
_NAMED_INSIDE = {"NodeSocketFloat", "NodeSocketInt", "NodeSocketBool"}


def draw_inputs(layout: Any, holder: Any, without: Container[str] = ()) -> None:
    """The main values, then a closed sub-panel for each of the group's panels.

    `without` names sockets and panels to leave out.
    """
    group = group_of(holder)
    items = [item for item in group.interface.items_tree if item.name not in without]
    _draw_sockets(layout, holder, [item for item in items if not item.parent.name])
    for panel in (item for item in items if item.item_type == "PANEL"):
        inside = [item for item in panel.interface_items if item.name not in without]
        if not (inside := [item for item in inside if _is_drawn(item)]):
            continue
        indented = layout.row()
        indented.separator(factor=0.5)
        name = f"rushing_place {group.name} {panel.name}"
        header, body = indented.column().panel(name, default_closed=True)
        switch = field(holder, inside.pop(0)) if inside[0].is_panel_toggle else None
        if switch:
            header.prop(*switch, text="")
        header.label(text=panel.name)
        if body:
            body.active = not switch or getattr(*switch)
            _draw_sockets(body, holder, inside)


def _is_drawn(item: Any) -> bool:
    if item.item_type != "SOCKET" or item.in_out != "INPUT":
        return False
    return not (item.hide_value or item.hide_in_modifier or item.socket_type in _NOT_DRAWN)


def _draw_sockets(layout: Any, holder: Any, items: list[Any]) -> None:
    column = layout.column(align=True)
    for socket in filter(_is_drawn, items):
        owner, name = field(holder, socket)
        if getattr(owner, "is_linked", False):
            column.label(text=f"{socket.name}: set by nodes", icon="NODETREE")
            continue
        row = column.row(align=True)
        if socket.socket_type in _NAMED_INSIDE:
            row.prop(owner, name, text=socket.name)
        elif socket.socket_type == "NodeSocketVector":
            row.column(align=True).prop(owner, name, text=socket.name)
            continue
        else:
            labelled(row, socket.name).prop(owner, name, text="")
        row.prop_decorator(owner, name, index=-1)
