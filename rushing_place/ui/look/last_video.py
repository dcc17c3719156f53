"""The video that a scene's last Render Film or Playblast wrote. Blender's report soon fades."""

from pathlib import Path

from bpy.types import Scene, UILayout

from ..common.panel import redraw_sidebars

_videos: dict[int, Path] = {}
"""By the scene's `session_uid`, which no scene of another file shares."""


def note_video(scene: Scene, video: Path) -> None:
    _videos[scene.session_uid] = video
    redraw_sidebars()


def draw_last_video(layout: UILayout, scene: Scene) -> None:
    if (video := _videos.get(scene.session_uid)) and video.is_file():
        row = layout.row(align=True)
        play = row.operator("wm.path_open", text=video.name, icon="PLAY", translate=False)
        play.filepath = str(video)
        row.operator("wm.path_open", text="", icon="FILE_FOLDER").filepath = str(video.parent)
