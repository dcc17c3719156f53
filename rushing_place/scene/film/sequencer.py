"""The sequencer's strips, which Blender renders in place of the camera's picture."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bpy.types import ImageStrip, MetaStrip, MovieStrip, Scene, SequenceEditor, Strip

from .files import absolute


def rendered_strips(scene: Scene) -> list[Strip]:
    """With those inside meta strips. One, on any frame, takes the place of every frame."""
    editor = scene.sequence_editor if scene.render.use_sequencer else None
    return [each for each in _unmuted(editor) if each.type != "SOUND"] if editor else []


def strip_files(scene: Scene) -> Iterator[tuple[Strip, Path]]:
    """The pictures and videos that the shot's frames read."""
    for strip in rendered_strips(scene):
        first = max(strip.left_handle, scene.frame_start)
        frames = range(first, min(strip.right_handle, scene.frame_end + 1))
        if isinstance(strip, MovieStrip) and frames:
            yield strip, absolute(strip.filepath, scene)
        elif isinstance(strip, ImageStrip):
            shown = filter(None, map(strip.strip_elem_from_frame, frames))
            for name in dict.fromkeys(each.filename for each in shown):
                yield strip, absolute(strip.directory, scene) / name


def _unmuted(holder: SequenceEditor | MetaStrip) -> Iterable[Strip]:
    for strip in holder.strips:
        if not (strip.mute or holder.channels[strip.channel].mute):
            yield strip
            if isinstance(strip, MetaStrip):
                yield from _unmuted(strip)
