"""Pictures to H.264 with Blender's own FFmpeg, through a scene that lasts only that long."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy

from .capture import changed

# Encoders spend least on busy areas, and marks are the busiest of all.
_RATE_FACTOR = 10


def encode(pictures: Sequence[Path], size: tuple[int, int], shot: Any, first_frame: int) -> Path:
    """A video beside the pictures, with the shot's frame rate and its sound from that frame on."""
    folder = pictures[0].parent
    scene: Any = bpy.data.scenes.new("Playblast")
    sounds = set(bpy.data.sounds)
    try:
        scene.frame_start, scene.frame_end = 1, len(pictures)
        _set_output(scene, size, shot)
        # Braces in an output path are a template.
        scene.render.filepath = str(folder / "video.mp4").replace("{", "{{").replace("}", "}}")
        strips = scene.sequence_editor_create().strips
        strip = strips.new_image("Frames", str(pictures[0]), channel=1, frame_start=1)
        for picture in pictures[1:]:
            strip.elements.append(picture.name)
        if _has_sound(shot):
            sound = _mix_down(shot, first_frame, len(pictures), folder / "sound.wav")
            strips.new_sound("Sound", str(sound), channel=2, frame_start=1)
            scene.render.ffmpeg.audio_codec = "AAC"
        bpy.ops.render.render(animation=True, scene=scene.name)
    finally:
        bpy.data.batch_remove([scene, *(set(bpy.data.sounds) - sounds)])
    return folder / "video.mp4"


def _set_output(scene: Any, size: tuple[int, int], shot: Any) -> None:
    render = scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = *size, 100
    render.fps, render.fps_base = shot.render.fps, shot.render.fps_base
    render.dither_intensity = 0
    # Or the video would carry the path of the user's file to whoever it is sent to.
    render.use_stamp_filename = False
    scene.view_settings.view_transform = "Standard"
    render.image_settings.media_type = "VIDEO"
    render.image_settings.color_mode = "RGB"
    video = render.ffmpeg
    video.format, video.codec, video.audio_codec = "MPEG4", "H264", "NONE"
    video.constant_rate_factor, video.custom_constant_rate_factor = "CUSTOM", _RATE_FACTOR
    video.ffmpeg_preset = "REALTIME"
    # B-frames leave grey ghosts among one-pixel marks that move.
    video.use_max_b_frames, video.max_b_frames = True, 0


def _has_sound(shot: Any) -> bool:
    strips = shot.sequence_editor.strips_all if shot.sequence_editor else ()
    return any(strip.type == "SOUND" and not strip.mute for strip in strips)


def _mix_down(shot: Any, first_frame: int, length: int, path: Path) -> Path:
    with changed(shot, frame_start=first_frame, frame_end=first_frame + length - 1):
        bpy.ops.sound.mixdown(filepath=str(path), container="WAV", codec="PCM")
    return path
