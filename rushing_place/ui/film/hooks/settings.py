"""What the Film panel keeps: which videos Render Film ends in, and the last check's findings."""

from typing import Any

import bpy
from bpy.props import BoolProperty
from bpy.types import Scene

# These hold light or film density, which the scene's view transform has not yet been applied to.
_NOT_AS_SHOWN = {"OPEN_EXR", "OPEN_EXR_MULTILAYER", "HDR", "CINEON", "DPX"}

findings: dict[int, list[Any]] = {}
"""By the scene's `session_uid`, which no scene of another file shares."""


def why_no_video(scene: Scene) -> str:
    """Short enough for the panel."""
    render = scene.render
    if render.is_movie_format:
        return "The output is a video"
    if render.image_settings.file_format in _NOT_AS_SHOWN:
        return "For a video, output PNG"
    return "No video in stereo" if render.use_multiview else ""


def video_suffixes(scene: Scene) -> list[str]:
    return [] if why_no_video(scene) else [".mp4"] * scene.rp_video + [".mov"] * scene.rp_master


def register() -> None:
    scene: Any = bpy.types.Scene
    scene.rp_video = BoolProperty(
        name="Video",
        description="End Render Film in an .mp4 for players, with the scene's sound",
        default=True,
        options=set(),
    )
    scene.rp_master = BoolProperty(
        name="Master",
        description="End Render Film in a lossless .mov for editing, with the scene's sound",
        options=set(),
    )


def unregister() -> None:
    scene: Any = bpy.types.Scene
    del scene.rp_video, scene.rp_master
    findings.clear()
