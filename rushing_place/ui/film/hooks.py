"""What the Film panel keeps: which videos Render Film ends in, and the last check's findings."""

from typing import TYPE_CHECKING

from bpy.props import BoolProperty
from bpy.types import Scene

from ...blender.names import RP_MASTER, RP_VIDEO

if TYPE_CHECKING:
    from ...scene.film.check import Problem


# These hold light or film density, which the scene's view transform has not yet been applied to.
_NOT_AS_SHOWN = {"OPEN_EXR", "OPEN_EXR_MULTILAYER", "HDR", "CINEON", "DPX"}

findings: dict[int, list["Problem"]] = {}
"""By the scene's `session_uid`, which no scene of another file shares."""


def why_no_video(scene: Scene) -> str:
    """Why Render Film can make no video, in words that fit the panel. Empty if it can."""
    render = scene.render
    if render.is_movie_format:
        return "The output is a video"
    if render.image_settings.file_format in _NOT_AS_SHOWN:
        return "For a video, output PNG"
    return "No video in stereo" if render.use_multiview else ""


def video_suffixes(scene: Scene) -> list[str]:
    return [] if why_no_video(scene) else [".mp4"] * scene.rp_video + [".mov"] * scene.rp_master


def register() -> None:
    video = BoolProperty(
        name="Video",
        description="End Render Film in an .mp4 for players, with the scene's sound",
        default=True,
        options=set(),
    )
    master = BoolProperty(
        name="Master",
        description="End Render Film in a lossless .mov for editing, with the scene's sound",
        options=set(),
    )

    setattr(Scene, RP_VIDEO, video)
    setattr(Scene, RP_MASTER, master)


def unregister() -> None:
    delattr(Scene, RP_VIDEO)
    delattr(Scene, RP_MASTER)
    findings.clear()
