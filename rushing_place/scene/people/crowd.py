"""A crowd of mannequins along a curve, made by one geometry-nodes modifier."""

from collections.abc import Mapping

from bpy.types import Collection, Curve, Curves, Modifier, Object, Scene

from ...blender.inputs import checked_inputs, write_inputs
from ...errors import UserError
from ..library import modifier_with, node_group
from .crowd_parts import add_parts
from .keying import key_input
from .pace_table import update_pace_table
from .route import add_path

_PATH_TYPES = {"CURVE", "CURVES"}
_DEFAULT_PATH = [(-12, 1.5, 0), (-4, -0.5, 0), (4, 0.5, 0), (12, -1.5, 0)]


def add_crowd(collection: Collection, path: Object | None = None, **values: object) -> Object:
    """`values` are the modifier's, such as `count` and `pace`. With no path, one is made."""
    if path and not is_path(path):
        raise UserError(f"A crowd follows a curve, and {path.name!r} is not one.")
    if path and _has_surface(path.data):
        raise UserError(f"{path.name!r} is bevelled or filled. A crowd follows a bare curve.")
    group = node_group("crowd")
    checked_inputs(group, values)
    crowd = add_parts(collection, "Crowd")
    if path is None:
        path = add_path(collection, _DEFAULT_PATH, "Crowd Path")
        path.parent = crowd
    modifier = crowd.modifiers.new("Crowd", "NODES")
    modifier.node_group = group
    write_inputs(modifier, {**values, "path": path})
    return crowd


def is_path(obj: Object) -> bool:
    return obj.type in _PATH_TYPES and not modifier_with(obj, "tree")


def _has_surface(curve: Curve | Curves) -> bool:
    if not isinstance(curve, Curve):
        return False
    is_flat = curve.dimensions == "2D" and curve.fill_mode != "NONE"
    is_filled = is_flat and any(spline.use_cyclic_u for spline in curve.splines)
    return bool(is_filled or curve.bevel_depth or curve.extrude or curve.bevel_object)


def crowd_modifier(obj: Object | None) -> Modifier | None:
    return modifier_with(obj, "crowd")


def key_pace(scene: Scene, crowd: Object, paces: Mapping[int, float]) -> None:
    """Key the pace, in metres a second, on each of these frames."""
    if (modifier := crowd_modifier(crowd)) is None:
        raise UserError(f"{crowd.name!r} is not a crowd.")
    for pace in paces.values():
        checked_inputs(modifier.node_group, {"pace": pace})
    key_input(modifier, "pace", paces)
    update_pace_table(scene, modifier)


def follow_keys(scene: Scene) -> None:
    """Update the pace table of each crowd whose keys have changed."""
    for obj in scene.objects:
        if obj.modifiers and obj.is_editable and (modifier := crowd_modifier(obj)):
            update_pace_table(scene, modifier)
