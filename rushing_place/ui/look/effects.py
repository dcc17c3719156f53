"""The Effects panel: the stack, from first to last."""

from bpy.types import Context, Node, UILayout

from ...scene.compositing.stack import effect_nodes
from .panel import AddEffectMenu
from .values import draw_effect


def draw_effects(layout: UILayout, context: Context) -> None:
    layout.menu(AddEffectMenu.bl_idname, icon="ADD")
    nodes = effect_nodes(context.scene)
    for index, node in list(enumerate(nodes))[1:]:
        header, body = layout.panel(f"rushing_place {node.name}")
        _draw_header(header, node, index, len(nodes))
        if body:
            body.active = node.inputs["Enabled"].default_value and not node.mute
            draw_effect(body, node, index)


def _draw_header(header: UILayout, node: Node, index: int, count: int) -> None:
    header.prop(node.inputs["Enabled"], "default_value", text="")
    header.label(text=node.label or node.name)
    buttons = header.row(align=True)
    if node.mute:
        buttons.prop(node, "mute", text="", icon="HIDE_ON", emboss=False)
    for to, icon in ((index - 1, "TRIA_UP"), (index + 1, "TRIA_DOWN")):
        if 1 <= to < count:
            move = buttons.operator("rushing_place.move_effect", text="", icon=icon, emboss=False)
            move.index, move.to = index, to
        else:
            buttons.label(icon="BLANK1")
    buttons.operator("rushing_place.remove_effect", text="", icon="X", emboss=False).index = index
