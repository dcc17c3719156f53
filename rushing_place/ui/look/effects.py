"""The Effects panel: the stack as a list, from first to last, and the values of one effect."""

from bpy.types import Context, Node, Scene, UILayout

from ...scene.compositing.stack import effect_nodes
from ..common.layout import section
from .panel import AddEffectMenu
from .values import draw_main_values, draw_other_values

_active: dict[int, str] = {}
"""A node's name, by the scene's `session_uid`. Looking at an effect is no edit of the file."""


def set_active(scene: Scene, node: Node) -> None:
    _active[scene.session_uid] = node.name


def draw_effects(layout: UILayout, context: Context) -> None:
    nodes = effect_nodes(context.scene)
    names = [node.name for node in nodes]
    wanted = _active.get(context.scene.session_uid)
    active = names.index(wanted) if wanted in names[1:] else 1
    listed = layout.column(align=True)
    if nodes[1:]:
        rows = listed.box().column(align=True)
        for index, node in list(enumerate(nodes))[1:]:
            _draw_row(rows.row(align=True), node, index, len(nodes), is_active=index == active)
    listed.menu(AddEffectMenu.bl_idname, icon="ADD")
    for node in nodes[active:][:1]:
        is_on = node.inputs["Enabled"].default_value and not node.mute
        main = layout.column()
        main.active = is_on
        draw_main_values(main, node, active)
        if body := section(layout, "More Values"):
            body.active = is_on
            draw_other_values(body, node, active)


def _draw_row(row: UILayout, node: Node, index: int, count: int, *, is_active: bool) -> None:
    row.prop(node.inputs["Enabled"], "default_value", text="")
    name = node.label or node.name
    show = row.operator("rushing_place.show_effect", text=name, emboss=is_active, depress=is_active)
    show.index = index
    if node.mute:
        row.prop(node, "mute", text="", icon="HIDE_ON", emboss=False)
    for to, icon in ((index - 1, "TRIA_UP"), (index + 1, "TRIA_DOWN")):
        if 1 <= to < count:
            move = row.operator("rushing_place.move_effect", text="", icon=icon, emboss=False)
            move.index, move.to = index, to
        else:
            row.label(icon="BLANK1")
    row.operator("rushing_place.remove_effect", text="", icon="X", emboss=False).index = index
