"""Finding and copying the animation of one property."""

from typing import Any

from bpy_extras.anim_utils import action_get_channelbag_for_slot

_POINT = (
    *("interpolation", "easing", "type", "back", "amplitude", "period"),
    *("handle_left_type", "handle_right_type", "co", "handle_left", "handle_right"),
)


def keyed_curves(owner: Any, path: str = "") -> list[Any]:
    """The curves of its active action: all of them, or those on one property."""
    animation = owner.animation_data
    return _curves_in(animation.action, animation.action_slot, path) if animation else []


def strip_curves(owner: Any, path: str) -> list[Any]:
    """The curves in its NLA strips."""
    tracks = owner.animation_data.nla_tracks if owner.animation_data else ()
    strips = [strip for track in tracks for strip in track.strips]
    found = []
    for strip in strips:
        strips.extend(strip.strips)
        found += _curves_in(strip.action, strip.action_slot, path)
    return found


def drivers(owner: Any, path: str) -> list[Any]:
    found = owner.animation_data.drivers if owner.animation_data else ()
    return [curve for curve in found if curve.data_path == path]


def all_curves(owner: Any, path: str) -> list[Any]:
    return keyed_curves(owner, path) + strip_curves(owner, path) + drivers(owner, path)


def is_animated(socket: Any) -> bool:
    return socket.is_linked or bool(
        all_curves(socket.id_data, socket.path_from_id("default_value"))
    )


def copy_curve(source: Any, socket: Any) -> None:
    socket.keyframe_insert("default_value")
    [target] = keyed_curves(socket.id_data, socket.path_from_id("default_value"))
    target.extrapolation, target.auto_smoothing = source.extrapolation, source.auto_smoothing
    target.keyframe_points.clear()
    target.keyframe_points.add(len(source.keyframe_points))
    for original, copy in zip(source.keyframe_points, target.keyframe_points, strict=True):
        for name in _POINT:
            setattr(copy, name, getattr(original, name))
    for modifier in source.modifiers:
        copy = target.modifiers.new(modifier.type)
        for member in modifier.bl_rna.properties:
            if not member.is_readonly:
                setattr(copy, member.identifier, getattr(modifier, member.identifier))
        for point in getattr(modifier, "control_points", ()):
            added = copy.control_points.add(point.frame)
            added.min, added.max = point.min, point.max
    target.update()


def copy_driver(source: Any, socket: Any) -> None:
    animation = socket.id_data.animation_data_create()
    copy = animation.drivers.from_existing(src_driver=source)
    copy.data_path = socket.path_from_id("default_value")


def forget(socket: Any) -> None:
    """Take away a socket's keyframes and driver, so that a value typed into it holds."""
    socket.driver_remove("default_value")
    tree = socket.id_data
    for curve in keyed_curves(tree, socket.path_from_id("default_value")):
        animation = tree.animation_data
        bag: Any = action_get_channelbag_for_slot(animation.action, animation.action_slot)
        bag.fcurves.remove(curve)


def _curves_in(action: Any, slot: Any, path: str) -> list[Any]:
    bag = action_get_channelbag_for_slot(action, slot) if action and slot else None
    return [curve for curve in bag.fcurves if path in ("", curve.data_path)] if bag else []
