"""An effect as a node group with its parameters, around a group that does the work.

Blender skips a switch's other branch only if a group's own boolean input drives it. So the outer
group turns menus and numbers into booleans for the inner one.
"""

from functools import cache

from bpy.types import NodeTree, NodeTreeInterfacePanel

from ...blender.tree_builder import TreeBuilder, Wire, socket_name
from ...effects.effect import Effect
from ...effects.frame import FRAME_INPUTS
from ...effects.parameters import Choice, Colour, Count, Image
from ...pixel.graph import inputs_of, switching_inputs
from .groups import Groups, add_pass_socket, add_socket, give, new_group
from .operations import flag_name
from .sockets import declare, write_value

# These come from the picture inside a group, so they need no sockets.
_MEASURED = {
    "pixel": ("CompositorNodeImageCoordinates", "Pixel"),
    "size": ("CompositorNodeImageInfo", "Dimensions"),
}


def effect_group(groups: Groups, effect: type[Effect]) -> NodeTree:
    builder = new_group(f"RP {effect.label}", effect.name, effect.summary)
    builder.tree.color_tag = "FILTER"
    _declare_inputs(builder, effect)
    wires = _wires(builder, effect)
    work = builder.add("CompositorNodeGroup", node_tree=_work_group(groups, effect))
    for name, wire in wires.items():
        if socket := work.inputs.get(_label(effect, name)):
            builder.feed(socket, wire)
    give(builder, effect.whole_graph(), work.outputs)

    by_label = {parameter.label: parameter for parameter in effect.parameters.values()}
    # A menu has options only once it is linked, so defaults come last.
    for item in builder.tree.interface.items_tree:
        if getattr(item, "in_out", "") == "INPUT" and item.name in by_label:
            write_value(item, by_label[item.name], by_label[item.name].default)
            if isinstance(by_label[item.name], Colour):  # as a group's digest expects
                item.default_value = [round(part, 4) for part in item.default_value]
    return builder.tree


def _wires(builder: TreeBuilder, effect: type[Effect]) -> dict[str, Wire]:
    """All that the inner group may ask for."""
    given = builder.add("NodeGroupInput").outputs
    wires: dict[str, Wire] = {
        name: given[socket_name(name)] for name in FRAME_INPUTS if socket_name(name) in given
    }
    for name in sorted(switching_inputs(effect.whole_graph().values()).keys() & FRAME_INPUTS):
        size = builder.add("CompositorNodeImageInfo", {0: wires[name]}).outputs["Dimensions"]
        wires[flag_name(name, 1)] = builder.math("GREATER_THAN", size, 1)
    for name, parameter in effect.parameters.items():
        wires[name] = wires[flag_name(name, 1)] = given[parameter.label]
        if isinstance(parameter, Colour):
            wires[name] = builder.convert_colour(given[parameter.label], "scene_linear", "sRGB")
        elif isinstance(parameter, Count) and name in effect.switches():
            for count in range(int(parameter.range[1]) + 1):
                wires[flag_name(name, count)] = builder.math("COMPARE", wires[name], count, 0.5)
        elif isinstance(parameter, Choice):
            menu = builder.add("GeometryNodeMenuSwitch", data_type="FLOAT")
            menu.enum_items.clear()
            for option, tip in parameter.options.items():
                menu.enum_items.new(parameter.labels[option]).description = tip
            builder.feed(menu.inputs[0], given[parameter.label])
            wires[name] = menu.outputs[0]
            for index in range(len(parameter.options)):
                builder.feed(menu.inputs[1 + index], float(index))
                wires[flag_name(name, index)] = menu.outputs[1 + index]
    return wires


def _work_group(groups: Groups, effect: type[Effect]) -> NodeTree:
    builder = new_group(f".RP {effect.label} Work", f"work.{effect.name}", effect.summary)
    outputs = effect.whole_graph()
    read = inputs_of(outputs.values())
    given = builder.add("NodeGroupInput")

    @cache
    def wire(name: str) -> Wire:
        if name in _MEASURED:
            kind, output = _MEASURED[name]
            return builder.add(kind, {0: wire("image")}).outputs[output]
        if name not in read:
            builder.tree.interface.new_socket(_label(effect, name), socket_type="NodeSocketBool")
        else:
            is_image = isinstance(effect.parameters.get(name), Image)
            add_socket(builder, name, 4 if is_image else read[name].channels)
        return given.outputs[_label(effect, name)]

    groups.write(builder, outputs, wire)
    return builder.tree


def _label(effect: type[Effect], name: str) -> str:
    """Of a socket of the inner group."""
    for parameter in effect.parameters.values():
        options = parameter.labels.values() if isinstance(parameter, Choice) else ("Off", "On")
        for index, option in enumerate(options):
            if name == flag_name(parameter.name, index):
                return f"{socket_name(parameter.name)}: {option}"
    linked = {flag_name(each, 1): f"Has {socket_name(each)}" for each in FRAME_INPUTS}
    return linked.get(name, socket_name(name))


def _declare_inputs(builder: TreeBuilder, effect: type[Effect]) -> None:
    interface = builder.tree.interface
    panels: dict[str, NodeTreeInterfacePanel | None] = {"": None}

    def panel(name: str) -> NodeTreeInterfacePanel | None:
        if name not in panels:
            panels[name] = interface.new_panel(name, default_closed=True)
        return panels[name]

    add_socket(builder, "image", 4).description = FRAME_INPUTS["image"].tip
    for parameter in effect.parameters.values():
        declare(interface, parameter, panel(parameter.section))
    for name in effect.frame_inputs():
        if name != "image" and name not in _MEASURED:
            socket = add_pass_socket(builder, FRAME_INPUTS[name])
            interface.move_to_parent(socket, panel("From the Frame"), len(interface.items_tree))
