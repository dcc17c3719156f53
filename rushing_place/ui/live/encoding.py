"""Pictures to video with Blender's own FFmpeg, through a temporary scene."""

from collections.abc import Sequence
from itertools import groupby, product
from pathlib import Path
from typing import cast

import bpy
from bpy.types import ColorStrip, RenderSettings, Scene

from ...blender.colour_spaces import use_plain_view
from ...blender.output_paths import as_output_path
from ...effects.look_paper import Bytes
from ...scene.film.sound import has_sound, mix_down
from ...scene.film.transparency import has_alpha, papers_on
from ...scene.film.video_tags import tag_as_srgb
from ...truncation import check_movie

# A high quality, since encoders give the fewest bits to fine detail, such as marks.
_RATE_FACTOR = 10


def encode(
    pictures: Sequence[Path],
    size: tuple[int, int],
    shot: Scene,
    frames: Sequence[int],
    video: Path | None = None,
    pixel_shape: tuple[float, float] = (1, 1),
) -> Path:
    """A video with the shot's frame rate, and its sound. `frames` are those that the pictures show.

    It is H.264, lossless if its name ends in .mov, or ProRes if in -prores.mov. Its folder, by
    default that of the pictures, gets other files too.
    """
    video = video or pictures[0].with_name("video.mp4")
    is_master = video.suffix == ".mov"
    scene = bpy.data.scenes.new("Playblast")
    sounds = set(bpy.data.sounds)
    try:
        scene.frame_start, scene.frame_end = 1, len(pictures)
        _set_output(scene, size, shot)
        scene.render.pixel_aspect_x, scene.render.pixel_aspect_y = pixel_shape
        if is_master:
            _set_master(scene.render, shot, video.stem.endswith("-prores"))
        else:
            _set_for_players(scene.render)
        scene.render.filepath = as_output_path(video)
        strips = scene.sequence_editor_create().strips
        _add_pictures(scene, pictures, size)
        if not is_master and has_alpha(shot):
            _add_paper(scene, papers_on(shot, frames))
        if has_sound(shot):
            sound = mix_down(shot, frames[0], frames[0] + len(pictures) - 1, video.parent)
            strips.new_sound("Sound", str(sound), channel=6, frame_start=1)
            scene.render.ffmpeg.audio_codec = "PCM" if is_master else "AAC"
        bpy.ops.render.render(animation=True, scene=scene.name)
    finally:
        bpy.data.batch_remove([scene, *(set(bpy.data.sounds) - sounds)])
    check_movie(video)
    tag_as_srgb(video)
    return video


def _add_pictures(scene: Scene, pictures: Sequence[Path], size: tuple[int, int]) -> None:
    """Where the video is a pixel larger, more strips repeat the last column and the last row."""
    (width, height), render = size, scene.render
    wider, taller = render.resolution_x - width, render.resolution_y - height
    for channel, (right, down) in enumerate(product(range(wider + 1), range(taller + 1)), 2):
        strip = scene.sequence_editor.strips.new_image("Frames", str(pictures[0]), channel, 1)
        for picture in pictures[1:]:
            strip.elements.append(picture.name)
        # The picture begins in the bottom left corner.
        strip.transform.offset_x, strip.transform.offset_y = right, taller - down
        strip.transform.filter = "NEAREST"
        strip.crop.min_x, strip.crop.max_y = right * (width - 1), down * (height - 1)


def _add_paper(scene: Scene, papers: Sequence[Bytes]) -> None:
    """Under the pictures, in the first channel."""
    start = 1
    for paper, run in groupby(papers):
        length = len(list(run))
        strip = scene.sequence_editor.strips.new_effect("Paper", "COLOR", 1, start, length=length)
        # Blender cuts each to a byte without rounding it.
        cast(ColorStrip, strip).color = [min((byte + 0.25) / 255, 1) for byte in paper]
        start += length


def _set_output(scene: Scene, size: tuple[int, int], shot: Scene) -> None:
    render = scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = *size, 100
    render.fps, render.fps_base = shot.render.fps, shot.render.fps_base
    render.dither_intensity = 0
    # Or the video would carry the path of the user's file to whoever it is sent to.
    render.use_stamp_filename = False
    use_plain_view(scene)
    render.image_settings.media_type = "VIDEO"
    render.ffmpeg.audio_codec = "NONE"


def _set_master(render: RenderSettings, shot: Scene, is_prores: bool) -> None:
    render.ffmpeg.format, render.ffmpeg.codec = "QUICKTIME", "PRORES" if is_prores else "PNG"
    render.ffmpeg.ffmpeg_prores_profile = "4444"
    if is_prores:
        _make_even(render)
    render.image_settings.color_mode = "RGBA" if has_alpha(shot) else "RGB"


def _make_even(render: RenderSettings) -> None:
    """4:2:0 needs even sides, and so does Blender's ProRes."""
    render.resolution_x += render.resolution_x % 2
    render.resolution_y += render.resolution_y % 2


def _set_for_players(render: RenderSettings) -> None:
    _make_even(render)
    render.image_settings.color_mode = "RGB"
    video = render.ffmpeg
    video.format, video.codec = "MPEG4", "H264"
    video.constant_rate_factor, video.custom_constant_rate_factor = "CUSTOM", _RATE_FACTOR
    video.ffmpeg_preset = "REALTIME"
    # B-frames leave grey ghosts among one-pixel marks that move.
    video.use_max_b_frames, video.max_b_frames = True, 0
