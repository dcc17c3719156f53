"""How a take gets its look."""

from collections.abc import Mapping

from bpy.types import Scene

from ..effects.presets import load_look
from ..scene.look import apply_look
from ..scene.subject import set_subject
from .stage import smooth_edges

# These make edges of their own, so one sample is enough for them.
_OWN_EDGES = "rushing-place", "manga", "engraving", "painterly"


def draw(take: Scene, preset: str, distance: float, **changes: Mapping[str, object]) -> None:
    """Apply a preset, with changes to the effects named. The lead is its subject, so far away."""
    settings = [f"levels.subject_distance={distance}"]
    for effect, values in changes.items():
        settings += [f"{effect}.{name}={value}" for name, value in values.items()]
    apply_look(take, load_look(preset).with_settings(settings))
    set_subject(take, [take.objects["Lead"]])
    if preset not in _OWN_EDGES:
        smooth_edges(take)
