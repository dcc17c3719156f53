"""Finding and copying the animation of one property."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import bpy
from bpy.types import (
    ID,
    Action,
    ActionChannelbag,
    ActionSlot,
    AnimData,
    FCurve,
    NlaStrip,
    NodeSocket,
    Scene,
)
from bpy_extras.anim_utils import action_get_channelbag_for_slot

from .envelopes import envelope_points, set_envelope_points
from .originals import set_by_path

_POINT = (
    *("interpolation", "easing", "type", "back", "amplitude", "period"),
    *("handle_left_type", "handle_right_type", "co", "handle_left", "handle_right"),
)
_OFFSET = "Fit Tones"


class Channel(NamedTuple):
    """A number or a vector that can be keyed or driven."""

    owner: ID
    path: str

    @classmethod
    def of(cls, socket: NodeSocket) -> "Channel":
        return cls(socket.id_data, socket.path_from_id("default_value"))

    @property
    def value(self) -> float:
        return self.owner.path_resolve(self.path)

    def live_curves(self) -> list[FCurve]:
        return [curve for curve in all_curves(*self) if not curve.mute]


def slot_curves(action: Action | None, slot: ActionSlot | None, path: str = "") -> list[FCurve]:
    bag = _channelbag(action, slot)
    return [curve for curve in bag.fcurves if path in ("", curve.data_path)] if bag else []


def keyed_curves(owner: ID, path: str = "") -> list[FCurve]:
    """The curves of its active action: all of them, or those on one property."""
    animation = owner.animation_data
    return slot_curves(animation.action, animation.action_slot, path) if animation else []


def strip_curves(owner: ID, path: str) -> list[FCurve]:
    """The curves in its NLA strips."""
    strips = _strips(owner.animation_data) if owner.animation_data else []
    return [curve for each in strips for curve in slot_curves(each.action, each.action_slot, path)]


def drivers(owner: ID, path: str) -> list[FCurve]:
    found = owner.animation_data.drivers if owner.animation_data else ()
    return [curve for curve in found if path in ("", curve.data_path)]


def all_curves(owner: ID, path: str) -> list[FCurve]:
    """Keyed, in strips or driving. An empty path stands for every property."""
    return keyed_curves(owner, path) + strip_curves(owner, path) + drivers(owner, path)


def has_animation(block: ID | None) -> bool:
    """Whether it has an action, a driver or an NLA track."""
    animation = getattr(block, "animation_data", None)
    return bool(animation and (animation.action or animation.drivers or animation.nla_tracks))


def is_animated(socket: NodeSocket) -> bool:
    return socket.is_linked or bool(all_curves(*Channel.of(socket)))


def copy_animation(scene: Scene, source: Channel, target: Channel) -> None:
    """Give the target the source's value, keyframes and driver, in place of its own."""
    forget(target)
    set_by_path(*target, source.value)
    live = source.live_curves()
    if any(curve in live for curve in strip_curves(*source)):
        _bake(scene, source, target)
        return
    for curve in live:
        if curve.driver:
            _copy_driver(curve, target)
        else:
            copy_keys(curve, _new_curve(target, curve.array_index))


def follow_animation(scene: Scene, source: Channel, target: Channel) -> None:
    """Copy it, unless the target has it already."""
    if following_digest(source) != following_digest(target):
        unshare_actions(target.owner)
        copy_animation(scene, source, target)


def copy_keys(source: FCurve, target: FCurve) -> None:
    """With its modifiers, in place of the target's keys."""
    target.keyframe_points.clear()
    target.extrapolation, target.auto_smoothing = source.extrapolation, source.auto_smoothing
    target.keyframe_points.add(len(source.keyframe_points))
    for original, copy in zip(source.keyframe_points, target.keyframe_points, strict=True):
        for name in _POINT:
            setattr(copy, name, getattr(original, name))
    for modifier in source.modifiers:
        copied = target.modifiers.new(modifier.type)
        for name in _settings(modifier):
            setattr(copied, name, getattr(modifier, name))
        if modifier.type == "ENVELOPE":
            set_envelope_points(copied, envelope_points(modifier))
    target.update()


def animation_digest(channel: Channel) -> str:
    """It changes when the user changes the value, a keyframe or the driver."""
    facts = [_curve_facts(curve) for curve in channel.live_curves()] or _rounded(channel.value)
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def following_digest(channel: Channel) -> str:
    """The same, and also when its driver is pointed at something else."""
    variables = (each for curve in drivers(*channel) for each in curve.driver.variables)
    read = [(each.name, [target.id for target in each.targets]) for each in variables]
    return f"{animation_digest(channel)} {read}"


def curves_digest(owner: ID) -> str:
    """The same for all the curves of its active action."""
    facts = [(each.data_path, each.mute, _curve_facts(each)) for each in keyed_curves(owner)]
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def add_to_channel(channel: Channel, amount: float) -> None:
    """On every frame alike, so that a fade keeps its shape."""
    if not amount:
        return
    set_by_path(*channel, channel.value + amount)
    for curve in dict.fromkeys(all_curves(*channel)):
        if curve.driver:
            _offset_driver(curve, amount)
        else:
            for point in curve.keyframe_points:
                for place in (point.co, point.handle_left, point.handle_right):
                    place.y += amount
            curve.update()


def forget(channel: Channel) -> None:
    """Take away a property's keyframes and driver, so that a value typed into it holds."""
    if (animation := channel.owner.animation_data) is None:
        return
    for curve in drivers(*channel):
        animation.drivers.remove(curve)
    if bag := _channelbag(animation.action, animation.action_slot):
        for curve in keyed_curves(*channel):
            bag.fcurves.remove(curve)


def unshare_actions(owner: ID) -> list[Action]:
    """Copy the actions whose curves also animate something else. Returns the copies."""
    animation, copies = owner.animation_data, []
    users: list[AnimData | NlaStrip] = [animation, *_strips(animation)] if animation else []
    for user in users:
        if user.action_slot and set(user.action_slot.users()) - {owner}:
            animation.use_tweak_mode = False
            slot, user.action = user.action_slot.identifier, user.action.copy()
            user.action_slot, user.action.use_fake_user = user.action.slots[slot], False
            copies.append(user.action)
    return copies


def drop_empty_animation(owner: ID) -> None:
    animation = owner.animation_data
    if animation and animation.action and not keyed_curves(owner):
        action, animation.action = animation.action, None
        if action.users == 0:
            bpy.data.actions.remove(action)
    if animation and not (animation.action or animation.drivers or animation.nla_tracks):
        owner.animation_data_clear()


def _strips(animation: AnimData) -> list[NlaStrip]:
    strips = [strip for track in animation.nla_tracks for strip in track.strips]
    for strip in strips:
        strips.extend(strip.strips)
    return strips


def _channelbag(action: Action | None, slot: ActionSlot | None) -> ActionChannelbag | None:
    return action_get_channelbag_for_slot(action, slot) if action and slot else None


def _bake(scene: Scene, source: Channel, target: Channel) -> None:
    """NLA strips blend and stretch, so only their result can be copied."""
    current = scene.frame_current
    curves = [_new_curve(target, index) for index in range(len(_parts(source)))]
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        for curve, number in zip(curves, _parts(source), strict=True):
            curve.keyframe_points.insert(frame, number)
    scene.frame_set(current)


def _parts(channel: Channel) -> list[float]:
    value = channel.owner.path_resolve(channel.path)
    return [value] if isinstance(value, float | int) else [*value]


def _new_curve(channel: Channel, index: int) -> FCurve:
    """Not by `keyframe_insert`, which gives a File Output's items a path that does not work."""
    animation = channel.owner.animation_data_create()
    animation.action = animation.action or bpy.data.actions.new(f"{channel.owner.name}Action")
    return animation.action.fcurve_ensure_for_datablock(*channel, index=index)


def _copy_driver(source: FCurve, channel: Channel) -> None:
    animation = channel.owner.animation_data_create()
    animation.drivers.from_existing(src_driver=source).data_path = channel.path


def _offset_driver(curve: FCurve, amount: float) -> None:
    """By a modifier that adds a constant, which leaves the expression as it was written."""
    offset = next((each for each in curve.modifiers if each.name == _OFFSET), None)
    if offset is None:
        offset = curve.modifiers.new("GENERATOR")
        offset.name, offset.use_additive, offset.coefficients = _OFFSET, True, (0, 0)
    offset.coefficients[0] += amount
    if not _rounded(offset.coefficients[0]):
        curve.modifiers.remove(offset)


def _settings(struct: bpy.types.bpy_struct) -> list[str]:
    return [each.identifier for each in struct.bl_rna.properties if not each.is_readonly]


def _curve_facts(curve: FCurve) -> list[object]:
    facts: list[object] = [curve.extrapolation]
    facts += [_rounded(getattr(point, name)) for point in curve.keyframe_points for name in _POINT]
    facts += [_rounded(getattr(each, name)) for each in curve.modifiers for name in _settings(each)]
    if driver := curve.driver:
        targets = [target for variable in driver.variables for target in variable.targets]
        facts += [driver.type, driver.expression]
        facts += [(each.data_path, each.bone_target, each.transform_type) for each in targets]
    return facts


def _rounded(value: float | str | Iterable[float]) -> object:
    if isinstance(value, float):
        return round(value, 3) + 0.0  # The sum turns -0.0 into 0.0.
    return value if isinstance(value, str | int) else [_rounded(part) for part in value]
