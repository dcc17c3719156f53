"""Local copies of the NLA tracks that an override has from its library.

A file saves no curves for the strips of such a track. So it is muted, and a copy is stepped.
Nor does it save a new custom property on an override, so the copy's name is its only record.
"""

import zlib
from itertools import product

from bpy.types import ID, NlaStrip, NlaTrack

from ...blender.keyframes import copy_keys
from ...blender.names import STEPPED_TRACK
from .stepped_curves import unstep_strip

# In an order in which none undoes an earlier one.
_STRIP = (
    *("action_slot", "use_sync_length", "action_frame_start", "action_frame_end", "scale"),
    *("repeat", "frame_start_raw", "frame_end_raw", "use_reverse", "extrapolation", "blend_type"),
    *("mute", "use_auto_blend", "blend_in", "blend_out", "use_animated_influence"),
    *("use_animated_time", "use_animated_time_cyclic"),
)


def is_from_library(block: ID, track: NlaTrack) -> bool:
    return bool(block.override_library) and track.is_override_data


def why_no_copies(block: ID) -> str:
    """Python can make only plain strips."""
    for track in _played(block):
        name = f"The library's NLA track {track.name!r} of {block.name!r}"
        if track.is_solo:
            return f"{name} is solo. Turn that off first."
        if any(each.type != "CLIP" or each.modifiers for each in track.strips):
            return f"{name} has a transition, meta strip or modifier. Step it in its own file."
    return ""


def copy_tracks(block: ID) -> None:
    """Above the library's and below the user's."""
    tracks = block.animation_data.nla_tracks
    for track in reversed(_played(block)):
        top = [each for each in tracks if is_from_library(block, each)][-1]
        copy = tracks.new(prev=top)
        for strip in track.strips:
            _copy_strip(strip, copy)
        copy.name, track.mute = f"{track.name[:36]}{STEPPED_TRACK}{_mark(track, copy)}", True


def drop_copies(block: ID) -> None:
    """Once their steps are off. If the user has worked in one, all are theirs and stay."""
    tracks = block.animation_data.nla_tracks
    originals = [each for each in tracks if is_from_library(block, each)]
    copies = [each for each in tracks if each not in originals and STEPPED_TRACK in each.name]
    pairs = [(a, b) for a, b in product(originals, copies) if b.name.endswith(_mark(a, b))]
    if len(pairs) == len(copies):
        for original, copy in pairs:
            original.mute = copy.mute
            tracks.remove(copy)


def thaw_strips(block: ID) -> None:
    """Repairs a shot in which a library's own strips were stepped: reopened, they stand still."""
    theirs = block.override_library and block.override_library.reference.animation_data
    for track, source in zip(
        block.animation_data.nla_tracks, theirs.nla_tracks if theirs else (), strict=False
    ):
        for strip, first in zip(track.strips, source.strips, strict=False):
            if strip.use_animated_time and not first.use_animated_time:
                strip.use_animated_time, strip.frame_end_raw = False, first.frame_end
                strip.use_animated_influence = first.use_animated_influence


def _played(block: ID) -> list[NlaTrack]:
    tracks = [each for each in block.animation_data.nla_tracks if is_from_library(block, each)]
    return [each for each in tracks if each.strips and (each.is_solo or not each.mute)]


def _copy_strip(strip: NlaStrip, track: NlaTrack) -> None:
    if not strip.action:
        return
    # It is made at its action's whole length, and so beyond the reach of the strip before it.
    copy = track.strips.new(strip.name, int(strip.frame_end) + 1, strip.action)
    for name in _STRIP:
        setattr(copy, name, getattr(strip, name))
    for curve in copy.fcurves:
        copy_keys(strip.fcurves.find(curve.data_path), curve)
    unstep_strip(copy)  # The library may have steps of its own.


def _mark(original: NlaTrack, copy: NlaTrack) -> str:
    """It changes with the copy, and stays when the library's strips are changed."""
    facts: list[object] = [original.name]
    for strip in copy.strips:
        values = [getattr(strip, name) for name in _STRIP[1:]]
        facts += [round(each, 2) if isinstance(each, float) else each for each in values]
        facts += [key.co[:] for curve in strip.fcurves for key in curve.keyframe_points]
        facts += [strip.action and strip.action.name, len(strip.modifiers)]
    return f"{zlib.crc32(repr(facts).encode()):08x}"
