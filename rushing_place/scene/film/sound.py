"""A shot's sound: its sequencer's sound strips, and its speakers."""

from pathlib import Path

import bpy
from bpy.types import RenderSettings, Scene, SceneStrip

from ...blender.output_paths import as_output_path
from ...blender.scratch import scratch_data
from ...files import writing
from ...truncation import check_movie
from ..compositing.scene_trees import all_trees, replace_tree

_TOP_CHANNEL = 128


def has_sound(scene: Scene) -> bool:
    """A scene strip plays the sound of its scene, if its input is the sequencer."""
    scenes = [scene]
    for each in scenes:
        strips = each.sequence_editor.strips_all if each.sequence_editor else ()
        live = [strip for strip in strips if not strip.mute]
        if any(strip.type == "SOUND" for strip in live) or _has_speakers(each):
            return True
        nested = (strip for strip in live if isinstance(strip, SceneStrip))
        inner = (strip.scene for strip in nested if strip.scene_input == "SEQUENCER")
        scenes.extend({*filter(None, inner)}.difference(scenes))
    return False


def mix_down(scene: Scene, first: int, last: int, folder: Path) -> Path:
    """The sound of these frames, uncompressed, in a video of next to no pixels.

    Blender's own mixdown returns before it has finished, and nothing tells a script when it has.
    """
    path = folder / "sound.mov"
    with scratch_data():
        twin = scene.copy()
        for tree in all_trees(twin):
            replace_tree(twin, tree, None)
        twin.frame_start, twin.frame_end, twin.frame_step = first, last, 1
        if not _has_speakers(twin):  # Then no object need be worked out.
            for obj in list(twin.collection.objects):
                twin.collection.objects.unlink(obj)
            for child in list(twin.collection.children):
                twin.collection.children.unlink(child)
        # A colour strip on top hides the other strips, so Blender renders none of them.
        strips = twin.sequence_editor_create().strips
        card = strips.new_effect("Card", "COLOR", _TOP_CHANNEL, first, length=last - first + 1)
        card.blend_type = "REPLACE"
        _set_output(twin.render, path)
        bpy.ops.render.render(animation=True, scene=twin.name)
    with writing(path):
        check_movie(path)
    return path


def _has_speakers(scene: Scene) -> bool:
    speakers = [each.data for each in scene.objects if each.type == "SPEAKER"]
    return any(speaker.sound and not speaker.muted for speaker in speakers)


def _set_output(render: RenderSettings, path: Path) -> None:
    render.resolution_x, render.resolution_y, render.resolution_percentage = 32, 32, 100
    render.use_sequencer = render.save_output = True
    render.use_compositing = render.use_multiview = render.use_border = False
    render.filepath = as_output_path(path)
    render.image_settings.media_type = "VIDEO"
    video = render.ffmpeg
    video.format, video.codec, video.audio_codec = "QUICKTIME", "PNG", "PCM"
    video.use_autosplit = False
