"""Groups that read passes where the user's distortion of the picture has moved them from."""

from bpy.types import NodeSocket, NodeTree

from ...blender.tree_builder import TreeBuilder, Wire
from ...effects.frame import FURTHEST_SURFACE, SKY_DEPTH
from ...pixel import Scalar, Vector, maximum, mix, vector
from .groups import Groups, add_socket, new_group
from .operations import Translation

_STEP = 0.03
"""Depths that a blend changes by more than this share are on two surfaces."""


def distorting_groups(groups: Groups) -> list[NodeTree]:
    return [make(groups) for make in (_places_group, _depth_group, _pass_group)]


def _places_group(groups: Groups) -> NodeTree:
    """The third channel falls to 0 where a distortion leaves the frame empty."""
    builder = new_group("RP Places", "places", "Each pixel's own place, to be distorted")
    add_socket(builder, "image", 4)
    picture = builder.add("NodeGroupInput").outputs[0]
    uv = builder.add("CompositorNodeImageCoordinates", {0: picture}).outputs["Normalized"]
    place = Vector.input("place", varies=True)
    groups.write(builder, {"places": vector(place.x, place.y, 1).node}, lambda _: uv)
    return builder.tree


def _depth_group(groups: Groups) -> NodeTree:
    builder = new_group("RP Distorted Depth", "distorted_depth", "Depth, moved with the picture")
    add_socket(builder, "depth", 1)
    add_socket(builder, "places", 3)
    given = builder.add("NodeGroupInput").outputs
    # The first input sets the size, as in RP Exposure.
    whole = builder.add("CompositorNodeBoxMask", {"Mask": 1}, label="The Whole Frame").outputs[0]
    wires = {"whole": whole, "depth": given["Depth"], "moved": given["Places"]}
    frame, depth = (Scalar.input(name, varies=True) for name in ("whole", "depth"))
    moved = vector(frame, frame, frame) * Vector.input("moved", varies=True)
    share = maximum(moved.z, 0.5)
    places = vector(moved.x / share, moved.y / share, moved.z > 0.5)
    # Only nearness is a straight slope across a flat surface.
    written = Translation(builder, groups, wires.__getitem__).write([places.node, (1 / depth).node])
    wires = {"places": written[0]} | _read(builder, written[1], written[0])
    nearest, blended = (Vector.input(name, varies=True).x for name in ("nearest", "blended"))
    is_even = abs(blended - nearest) < nearest * _STEP
    nearness = mix(nearest, blended, is_even)
    is_sky = nearness < 1 / FURTHEST_SURFACE
    outputs = {
        "depth": ~is_sky / nearness + is_sky * SKY_DEPTH,
        "places": Vector.input("places", varies=True),
        "is_even": is_even,
    }
    groups.write(builder, {name: each.node for name, each in outputs.items()}, wires.__getitem__)
    return builder.tree


def _pass_group(groups: Groups) -> NodeTree:
    builder = new_group("RP Distorted", "distorted", "A pass, moved with the picture")
    for name, channels in (("pass", 4), ("places", 3), ("is_even", 1)):
        add_socket(builder, name, channels)
    given = builder.add("NodeGroupInput").outputs
    wires = {"is_even": given["Is Even"]} | _read(builder, given["Pass"], given["Places"])
    nearest, blended = (Vector.input(name, varies=True) for name in ("nearest", "blended"))
    within = mix(nearest, blended, Scalar.input("is_even", varies=True))
    outputs = {"nearest": nearest, "blended": blended, "within_surfaces": within}
    groups.write(builder, {name: each.node for name, each in outputs.items()}, wires.__getitem__)
    return builder.tree


def _read(builder: TreeBuilder, picture: NodeSocket, places: NodeSocket) -> dict[str, NodeSocket]:
    wires: dict[str | int, Wire] = {0: picture, 1: places}
    wires |= {"Extension X": "Extend", "Extension Y": "Extend"}
    return {
        name: builder.add("CompositorNodeMapUV", wires | {"Interpolation": way}).outputs[0]
        for name, way in (("nearest", "Nearest"), ("blended", "Bilinear"))
    }
