"""Drawing any effect's sockets from its parameter declarations."""

from itertools import groupby

import bpy
from bpy.types import Node, NodeSocket, UILayout

from ...backends.compositor.sockets import linked_image
from ...effects.palette import Palette
from ...effects.parameters import AnyParameter, Choice, Colour, Image, Toggle
from ...scene.compositing.stack import effect_of, read_step
from ..common.layout import draw_socket, inner_panel, labelled
from .hooks import errands
from .masks import draw_chosen
from .viewport import is_previewing

_MAIN_VALUES = 6
_LEAST_BESIDES_COLOURS = 2


def draw_main_values(layout: UILayout, node: Node, index: int = 0) -> None:
    _draw_rows(layout, node, index, _main(node))


def _main(node: Node) -> list[AnyParameter]:
    """Of those in no section that change the picture now: the colours, and the first few."""
    values = read_step(node).values
    shown = [each for each in _sections(node).get("", ()) if each.matters(values)]
    others = [each for each in shown if not isinstance(each, Colour)]
    room = max(_MAIN_VALUES - (len(shown) - len(others)), _LEAST_BESIDES_COLOURS)
    return [each for each in shown if each not in others[room:]]


def _sections(node: Node) -> dict[str, list[AnyParameter]]:
    sections: dict[str, list[AnyParameter]] = {}
    for parameter in effect_of(node).parameters.values():
        if parameter.label in node.inputs and _is_offered(parameter):
            sections.setdefault(parameter.section, []).append(parameter)
    return sections


def draw_other_values(layout: UILayout, node: Node, index: int = 0) -> None:
    """The rest of those that change the picture now, with a sub-panel for each section."""
    values, main = read_step(node).values, _main(node)
    for section, parameters in _sections(node).items():
        shown = [each for each in parameters if each.matters(values) and each not in main]
        if not shown:
            continue
        if not section:
            _draw_rows(layout, node, index, shown)
            continue
        header, body = inner_panel(layout, f"{node.name} {section}")
        title = section
        if isinstance(shown[0], Toggle):
            # The switch's label is the title, since it says what ticking it does.
            title = shown[0].label
            header.prop(node.inputs[title], "default_value", text="")
            shown, parameters = shown[1:], parameters[parameters.index(shown[0]) + 1 :]
        header.label(text=title)
        if body:
            if section == "Colours" and effect_of(node) is Palette:
                _draw_palette_sources(body, index)
            # An open sub-panel is never empty: what its switch turns off is greyed.
            values_column = body.column()
            values_column.active = bool(shown)
            _draw_rows(values_column, node, index, shown or parameters)
            if section == "Mask":
                draw_chosen(body, node, index)
            if section == "Painted Control":
                body.operator("rushing_place.paint_control", icon="VPAINT_HLT").index = index


def _draw_rows(layout: UILayout, node: Node, index: int, parameters: list[AnyParameter]) -> None:
    for _, alike in groupby(parameters, type):
        column = layout.column(align=True)
        for parameter in alike:
            socket = node.inputs[parameter.label]
            if isinstance(parameter, Image):
                _draw_texture(column, socket, index, parameter.name)
                continue
            draw_socket(column, socket)
            is_anchored = parameter.name == "anchor" and socket.default_value == "Surface"
            if is_anchored and is_previewing(bpy.context.space_data.shading, bpy.context.scene):
                _draw_preview_note(column)


def _draw_palette_sources(layout: UILayout, index: int) -> None:
    row = layout.row(align=True)
    row.operator_context = "INVOKE_DEFAULT"
    for verb in ("load", "type"):
        row.operator(f"rushing_place.{verb}_palette", text=verb.title()).index = index
    if errands.progress(errands.PALETTE, bpy.context.scene):
        row.operator("rushing_place.stop_fitting", text="Stop", icon="SORTTIME")
    else:
        row.operator("rushing_place.fit_palette", text="Fit").index = index


def _draw_preview_note(layout: UILayout) -> None:
    note = layout.box().column(align=True)
    note.scale_y = 0.8
    note.label(text="Render Preview holds marks", icon="INFO")
    note.label(text="by world position. Renders", icon="BLANK1")
    note.label(text="follow objects too.", icon="BLANK1")


def _is_offered(parameter: AnyParameter) -> bool:
    has_one_option = isinstance(parameter, Choice) and len(parameter.options) == 1
    return parameter.name != "enabled" and not has_one_option


def _draw_texture(layout: UILayout, socket: NodeSocket, index: int, name: str) -> None:
    image = linked_image(socket)
    row = labelled(layout, socket.name.split()[-1]).row(align=True)
    buttons = [("INVOKE_DEFAULT", image.name if image else "Built-in", "FILE_IMAGE")]
    for how, text, icon in buttons + [("EXEC_DEFAULT", "", "X")] * bool(image):
        row.operator_context = how
        button = row.operator("rushing_place.choose_texture", text=text, icon=icon, translate=False)
        button.index, button.parameter = index, name
