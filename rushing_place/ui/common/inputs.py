"""Drawing the inputs of a group node or a modifier, from the group's own interface."""

from collections.abc import Container

from bpy.types import Modifier, Node, NodeTreeInterfaceItem, UILayout, bpy_struct

from ...blender.inputs import field, group_of
from .layout import inner_panel, labelled

_NOT_DRAWN = {"NodeSocketGeometry", "NodeSocketShader", "NodeSocketMatrix"}
_NAMED_INSIDE = {"NodeSocketFloat", "NodeSocketInt", "NodeSocketBool"}


def draw_inputs(layout: UILayout, holder: Node | Modifier, without: Container[str] = ()) -> None:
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
        header, body = inner_panel(layout, f"{group.name} {panel.name}")
        switch = field(holder, inside.pop(0)) if inside[0].is_panel_toggle else None
        if switch:
            header.prop(*switch, text="")
        header.label(text=panel.name)
        if body:
            body.active = not switch or getattr(*switch)
            _draw_sockets(body, holder, inside)


def _is_drawn(item: NodeTreeInterfaceItem) -> bool:
    if item.item_type != "SOCKET" or item.in_out != "INPUT":
        return False
    return not (item.hide_value or item.hide_in_modifier or item.socket_type in _NOT_DRAWN)


def _draw_sockets(
    layout: UILayout, holder: Node | Modifier, items: list[NodeTreeInterfaceItem]
) -> None:
    column = layout.column(align=True)
    for socket in filter(_is_drawn, items):
        owner, name = field(holder, socket)
        if getattr(owner, "is_linked", False):
            column.label(text=f"{socket.name}: set by nodes", icon="NODETREE")
            continue
        if socket.socket_type == "NodeSocketVector":
            _draw_vector(column, owner, name, socket.name)
            continue
        row = column.row(align=True)
        if socket.socket_type in _NAMED_INSIDE:
            row.prop(owner, name, text=socket.name)
        else:
            labelled(row, socket.name).prop(owner, name, text="")
        # A data-block cannot be keyed, and its name needs the room.
        if owner.bl_rna.properties[name].type != "POINTER":
            row.prop_decorator(owner, name, index=-1)


def _draw_vector(column: UILayout, owner: bpy_struct, name: str, label: str) -> None:
    for index, axis in enumerate("XYZW"[: len(getattr(owner, name))]):
        row = column.row(align=True)
        row.prop(owner, name, index=index, text=f"{label} {axis}")
        row.prop_decorator(owner, name, index=index)
