"""What Render Film asks about before it starts."""

from bpy.types import Scene

from ...scene.film.check import missing_files, strip_problems
from .frames import count_of_others
from .hooks import video_endings

_MOST_FILES = 5


def doubts(scene: Scene) -> list[str]:
    """A sentence for each, since Render Anyway waives them all."""
    has_video = bool(video_endings(scene))
    problems = missing_files(scene, with_sound=has_video) + strip_problems(scene)
    texts = [each.text for each in problems if each.kind == "file"]
    if len(texts) > _MOST_FILES + 1:
        more = len(texts) - _MOST_FILES
        texts[_MOST_FILES:] = [f"{more} more are missing. Check for a Farm names them all."]
    texts += [each.text for each in problems if each.kind != "file"]
    if has_video and (count := count_of_others(scene)):
        frames = f"{count} frame{'s' * (count > 1)}"
        texts.append(f"Overwrite is off, so the video would have {frames} of another render.")
    return texts
