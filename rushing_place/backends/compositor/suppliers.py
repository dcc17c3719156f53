"""Groups that turn what Blender offers into frame inputs."""

from bpy.types import NodeTree

from ...blender.tree_builder import socket_name
from ...effects.frame import ORTHOGRAPHIC_VIEW
from ...pixel import Scalar, Vector, dot, mix
from .groups import Groups, add_socket, new_group

FINE_GAIN = 256
"""Keeps the small part of a rest position clear of the half float's lower limit."""


def rest_group(groups: Groups) -> NodeTree:
    """Rest position where the extra layer sees the surface in the picture, else world position."""
    builder = new_group("RP Rest", "rest", "Where on its surface each pixel lies")
    depth, layer_depth = (Scalar.input(name, varies=True) for name in ("depth", "layer_depth"))
    position, offset, coarse, fine = (
        Vector.input(name, varies=True) for name in ("position", "offset", "coarse", "fine")
    )
    for value in (depth, position, offset, layer_depth, coarse, fine):
        add_socket(builder, value.node.detail.name, value.channels).hide_value = True
    given = builder.add("NodeGroupInput").outputs
    # The layer sees cut-outs and glass as solid, and is absent in the viewport.
    # Any card of a clump, which has a negative fine part, stands for those behind it.
    same_surface = abs(layer_depth - depth) < depth * mix(0.01, 0.15, fine.x < 0)
    own = fine * (1 / FINE_GAIN) + coarse
    # Hair and point clouds have no texture space, and give zero.
    rest = mix(position + offset, own, same_surface & (dot(own, own) > 0))
    groups.write(builder, {"rest": rest.node}, lambda name: given[socket_name(name)], {})
    return builder.tree


def camera_group(groups: Groups) -> NodeTree:
    """What `effects.frame.camera_inputs` gives, from the scene's camera."""
    builder = new_group("RP Camera", "camera", "The way the active camera looks")
    camera = builder.add("GeometryNodeInputActiveCamera").outputs[0]
    lens = builder.add("GeometryNodeCameraInfo", {0: camera}).outputs
    projection = builder.add("FunctionNodeSeparateMatrix", {0: lens["Projection Matrix"]}).outputs
    rotation = builder.add("GeometryNodeObjectInfo", {0: camera}).outputs["Rotation"]
    wires = {
        name: builder.add("FunctionNodeRotateVector", {0: axis, 1: rotation}).outputs[0]
        for name, axis in (("right", (1, 0, 0)), ("up", (0, 1, 0)), ("ahead", (0, 0, -1)))
    }
    wires |= {"zoom_x": projection[0], "zoom_y": projection[5]}
    wires |= {"shift_x": projection[8], "shift_y": projection[9], "flat": lens["Is Orthographic"]}

    right, up, ahead = (Vector.input(name, varies=False) for name in list(wires)[:3])
    zoom_x, zoom_y, shift_x, shift_y, flat = (
        Scalar.input(name, varies=False) for name in list(wires)[3:]
    )
    outputs = {
        "camera_forward": ahead + right * (shift_x / zoom_x) + up * (shift_y / zoom_y),
        "camera_right": right,
        "camera_up": up * mix(2 / zoom_y, ORTHOGRAPHIC_VIEW, flat),
    }
    groups.write(
        builder, {name: value.node for name, value in outputs.items()}, wires.__getitem__, {}
    )
    return builder.tree
