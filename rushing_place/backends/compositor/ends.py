"""The groups at a look's two ends, between scene light and displayed colour."""

from inspect import unwrap

from bpy.types import NodeSocket, NodeTree

from ...blender.tree_builder import TreeBuilder
from ...blender.tree_layout import arrange
from ...effects.colour import linear_light
from ...pixel import Rgba, Scalar, clamp, exp2, maximum, rgba, vector
from .groups import Groups, add_socket, new_group
from .operations import Translation

BALANCE_INPUTS = ("Input Temperature", "Input Tint", "Fac")
"""The identifiers of the Color Balance node's sockets, in the order that RP Balance takes them."""


def exposure_group(groups: Groups) -> NodeTree:
    builder = new_group(
        "RP Exposure", "exposure", "Expose the render for the look's view transform"
    )
    add_socket(builder, "image", 4)
    socket = add_socket(builder, "exposure", 1)
    socket.min_value, socket.max_value = -10, 10
    socket.description = (
        "Brighten or darken the picture, in stops, before the look. Ink stays exact"
    )
    given = builder.add("NodeGroupInput").outputs
    straight = builder.add("CompositorNodePremulKey", {0: given["Image"], "Type": "To Straight"})

    image, stops = Rgba.input("image", varies=True), Scalar.input("exposure", varies=False)
    # The first input sets the size, so the look fills the frame whatever size the picture is.
    gain = Scalar.input("frame", varies=True) * exp2(stops)
    exposed = rgba(vector(gain, gain, gain) * image.rgb, image.alpha)
    whole = builder.add("CompositorNodeBoxMask", {"Mask": 1}, label="The Whole Frame")
    wires = {
        "image": straight.outputs[0],
        "exposure": given["Exposure"],
        "frame": whole.outputs[0],
    }
    groups.write(builder, {"image": exposed.node, "exposure": stops.node}, wires.__getitem__)
    return builder.tree


def balance_group(groups: Groups) -> NodeTree:
    builder = new_group("RP Balance", "balance", "Give a pass of light the look's white balance")
    add_socket(builder, "light", 4)
    add_socket(builder, "balance", 3).description = "The temperature, the tint and the strength"
    given = builder.add("NodeGroupInput").outputs
    parts = builder.add("ShaderNodeSeparateXYZ", {0: given["Balance"]}).outputs
    node = builder.add("CompositorNodeColorBalance", {0: given["Light"], "Type": "White Point"})
    node.output_whitepoint = (1, 1, 1)
    sockets = {socket.identifier: socket for socket in node.inputs}
    for name, part in zip(BALANCE_INPUTS, parts, strict=True):
        builder.feed(sockets[name], part)
    # Formulas take negative light for a pass that is absent.
    return _ending_positive(groups, builder, node.outputs[0])


def primaries_group(groups: Groups) -> NodeTree:
    builder = new_group("RP Primaries", "primaries", "A pass in the primaries that effects expect")
    add_socket(builder, "light", 4)
    given = builder.add("NodeGroupInput").outputs[0]
    converted = builder.convert_colour(given, "scene_linear", "Linear Rec.709")
    return _ending_positive(groups, builder, converted)


def _ending_positive(groups: Groups, builder: TreeBuilder, wire: NodeSocket) -> NodeTree:
    light = Rgba.input("light", varies=True)
    groups.write(builder, {"light": rgba(maximum(light.rgb, 0), light.alpha).node}, lambda _: wire)
    return builder.tree


def finish_group(groups: Groups) -> NodeTree:
    builder = new_group(
        "RP Finish", "finish", "Turn the look into light that Standard shows exactly"
    )
    add_socket(builder, "image", 4)
    given = builder.add("NodeGroupInput").outputs
    image = Rgba.input("image", varies=True)
    # Written out in place, it is one pass over the picture.
    light = rgba(unwrap(linear_light)(clamp(image.rgb)) * image.alpha, image.alpha)
    [wire] = Translation(builder, groups, lambda _: given["Image"]).write([light.node])
    add_socket(builder, "image", 4, "OUTPUT")
    builder.add(
        "NodeGroupOutput", {0: builder.convert_colour(wire, "Linear Rec.709", "scene_linear")}
    )
    arrange(builder.tree)
    return builder.tree
