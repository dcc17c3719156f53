"""Groups that turn what Blender offers into frame inputs."""

from collections.abc import Callable, Mapping
from typing import get_type_hints

from bpy.types import NodeTree

from ...blender.drivers import Read, drive
from ...blender.tree_builder import TreeBuilder, socket_name
from ...effects.frame import FRAME_INPUTS, FURTHEST_SURFACE, ORTHOGRAPHIC_VIEW
from ...effects.passes.ingredients import INGREDIENTS
from ...pixel import Rgba, Scalar, Vector, dot, floor, mix, vector
from ...pixel.graph import Node, inputs_of, switching_inputs
from ...pixel.values import Value
from .groups import Groups, add_pass_socket, add_socket, new_group
from .operations import flag_name

FINE_GAIN = 256
"""Keeps the small part of a rest position clear of the half float's lower limit."""
EMITTED_GAIN = 2**-24
"""Keeps a rest position that is given as light under any limit at which Cycles clamps light."""


def formula_groups(groups: Groups) -> list[NodeTree]:
    """One for each pass that is worked out from the renderer's, and one for each estimate."""
    trees = []
    for name, declared in FRAME_INPUTS.items():
        for kind, formula in (("pass", declared.formula), ("estimate", declared.estimate)):
            if formula:
                key = f"{name}_{kind}"
                builder = new_group(f"RP {socket_name(key)}", key, declared.tip)
                _write_formula(groups, builder, name, formula().node)
                trees.append(builder.tree)
    return trees


def _write_formula(groups: Groups, builder: TreeBuilder, name: str, graph: Node) -> None:
    read, switching = inputs_of([graph]), switching_inputs([graph])
    ingredients = [each for each in read if each != "size"]
    for ingredient in ingredients:
        socket = add_pass_socket(builder, INGREDIENTS[ingredient])
        if ingredient in switching:  # Blender skips a branch only for a boolean.
            socket.socket_type = "NodeSocketBool"
    wires = dict(zip(ingredients, builder.add("NodeGroupInput").outputs, strict=False))
    if "size" in read:
        measured = builder.add("CompositorNodeImageInfo", {0: wires["picture"]})
        wires["size"] = measured.outputs["Dimensions"]
    wires |= {flag_name(each, 1): wire for each, wire in wires.items()}
    groups.write(builder, {name: graph}, wires.__getitem__)


def rest_group(groups: Groups) -> NodeTree:
    """Rest position where the extra layer sees the surface in the picture, else world position."""
    builder = new_group("RP Rest", "rest", "Where on its surface each pixel lies")
    depth, layer_depth = (Scalar.input(name, varies=True) for name in ("depth", "layer_depth"))
    position, offset, coarse, fine = (
        Vector.input(name, varies=True) for name in ("position", "offset", "coarse", "fine")
    )
    emitted = Rgba.input("emitted", varies=True)
    for value in (depth, position, offset, layer_depth, coarse, fine, emitted):
        add_socket(builder, value.node.detail.name, value.channels).hide_value = True
    given = builder.add("NodeGroupInput").outputs
    # The layer may see a cut-out where the picture does not, and is absent in the viewport.
    # Any card of a clump, which has a negative fine part, stands for those behind it.
    same_surface = abs(layer_depth - depth) < depth * mix(0.01, 0.15, fine.x < 0)
    own = emitted.rgb * (1 / EMITTED_GAIN) + (fine * (1 / FINE_GAIN) + coarse)
    # Faces that the layer skips give zero.
    rest = mix(position + offset, own, same_surface & (dot(own, own) > 0))
    groups.write(builder, {"rest": rest.node}, lambda name: given[socket_name(name)])
    return builder.tree


def control_group(groups: Groups) -> NodeTree:
    return written_group(groups, _control, "The colour painted on a mesh to steer effects")


def _control(
    depth: Scalar, layer_depth: Scalar, painted: Vector, behind: Vector
) -> dict[str, Vector]:
    return {"control": mix(painted, behind, layer_depth < depth * 0.99)}


def in_front_group(groups: Groups) -> NodeTree:
    return written_group(groups, _in_front, "Where one view layer hides those behind it")


def _in_front(
    alpha: Scalar, depth: Scalar, depth_behind: Scalar, by_depth: Scalar
) -> dict[str, Scalar]:
    # Depth is not anti-aliased, so it tells where an edge is. A holdout has depth and no alpha.
    covers = alpha > mix(0.98, 0.02, depth < FURTHEST_SURFACE)
    in_front = mix(covers, covers & (depth < depth_behind), by_depth)
    return {"in_front": in_front, "depth": depth_behind * (1 - in_front) + depth * in_front}


def numbers_over_group(groups: Groups) -> NodeTree:
    return written_group(groups, _numbers_over, "The numbers of one view layer over another's")


def _numbers_over(
    front: Vector, behind: Vector, in_front: Scalar, by_depth: Scalar
) -> dict[str, Vector]:
    """On the front layer's edges, what it takes for sky is the layer behind."""
    first, second = (mix(behind.x, each, each > 0) for each in (front.x, front.z))
    is_on_edge = (front.z > 0) & ~(front.x > 0) & ~by_depth
    return {"numbers": mix(behind, vector(first, front.y, second), in_front | is_on_edge)}


def crop_group(groups: Groups) -> NodeTree:
    """Drivers read the render region, so that a farm can set it without the extension."""
    builder = new_group("RP Crop", "crop", "How much of the frame a render region leaves out")
    add_socket(builder, "image", 4)
    picture = builder.add("NodeGroupInput").outputs[0]
    wires = {"size": builder.add("CompositorNodeImageInfo", {0: picture}).outputs["Dimensions"]}
    share = Read(None, "render.resolution_percentage", 100)
    for name, path, expression in (
        ("whole", "resolution", "floor(value * share / 100)"),
        ("low", "border_min", "value"),
        ("high", "border_max", "value"),
    ):
        node = builder.add("ShaderNodeCombineXYZ", label=socket_name(name))
        for socket, axis in zip(node.inputs, "xy", strict=False):
            value = Read(None, f"render.{path}_{axis}")
            drive(socket, "default_value", -1, expression, value=value, share=share)
        wires[name] = node.outputs[0]

    size, whole, low, high = (Vector.input(name, varies=False) for name in wires)
    start, end = floor(low * whole), floor(high * whole)
    # The picture has another size in a viewport, and when the region is off or not cropped to.
    misfit = (end - start - size) * vector(1, 1, 0)
    is_cropped = dot(misfit, misfit) < 0.5
    outputs = {"cut_before": start * is_cropped, "cut_after": (whole - end) * is_cropped}
    groups.write(builder, {name: each.node for name, each in outputs.items()}, wires.__getitem__)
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
        "camera_span": 2 / zoom_y * flat,
    }
    groups.write(builder, {name: value.node for name, value in outputs.items()}, wires.__getitem__)
    return builder.tree


def written_group(
    groups: Groups, formula: Callable[..., Mapping[str, Value]], tip: str
) -> NodeTree:
    """A group that is named after a function, and has a socket for each argument and result."""
    key, kinds = formula.__name__.lstrip("_"), get_type_hints(formula)
    del kinds["return"]
    builder = new_group(f"RP {socket_name(key)}", key, tip)
    for name, kind in kinds.items():
        add_socket(builder, name, kind.channels)
    given = builder.add("NodeGroupInput").outputs
    outputs = formula(*(kind.input(name, varies=True) for name, kind in kinds.items()))
    nodes = {name: value.node for name, value in outputs.items()}
    groups.write(builder, nodes, lambda name: given[socket_name(name)])
    return builder.tree
