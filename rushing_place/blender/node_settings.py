"""What a node holds besides its sockets, as plain values that another node can be given."""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import Node, bpy_struct

from .originals import set_by_path

Settings = tuple[tuple[str, Any], ...]
"""Each is a path from the node, and its value."""

_PARTS = ("color_ramp", "mapping", "image_user", "texture_mapping")
_STOPS, _CURVES = "color_ramp.elements", "mapping.curves"


def settings_of(node: Node) -> Settings:
    common = bpy.types.Node.bl_rna.properties
    found = [each for each in _writable(node) if each[0] not in common]
    for part in [each for each in _PARTS if hasattr(node, each)]:
        found += [(f"{part}.{name}", value) for name, value in _writable(getattr(node, part))]
    if hasattr(node, "color_ramp"):
        found += [(_STOPS, tuple((e.position, e.color[:]) for e in node.color_ramp.elements))]
    if hasattr(node, "mapping"):
        curves = (each.points for each in node.mapping.curves)
        found += [
            (_CURVES, tuple(tuple((p.location[:], p.handle_type) for p in c) for c in curves))
        ]
    return tuple(each for each in found if each[0] != "image_user.frame_current")


def apply_settings(node: Node, settings: Settings) -> None:
    """The node is a new one."""
    for path, value in settings:
        if path == _STOPS:
            stops = node.color_ramp.elements
            stops.remove(stops[1])
            (stops[0].position, stops[0].color), *others = value
            for position, colour in others:
                stops.new(position).color = colour
        elif path == _CURVES:
            for curve, points in zip(node.mapping.curves, value, strict=True):
                while len(curve.points) < len(points):
                    curve.points.new(0, 0)
                for point, given in zip(curve.points, points, strict=True):
                    point.location, point.handle_type = given
            node.mapping.update()
        else:
            set_by_path(node, path, value)


def _writable(owner: bpy_struct) -> Iterator[tuple[str, object]]:
    for each in [each for each in owner.bl_rna.properties if not each.is_readonly]:
        value = getattr(owner, each.identifier)
        yield each.identifier, tuple(value) if getattr(each, "is_array", False) else value
