"""The lamps whose animation a bake loses, since it holds their light as on one frame."""

from bpy.types import Object, Scene

from ...blender.keyframes import all_curves, has_animation
from ..lighting.dusk import comes_on_at_dusk, lamps_among
from ..lighting.lamps import rendered_collections
from .targets import moves


def frozen_lamps(scene: Scene) -> list[str]:
    """Their names. One that is hidden now counts if keys can show it."""
    lamps = lamps_among({obj for each in rendered_collections(scene) for obj in each.objects})
    shown = (lamp for lamp in lamps if not lamp.hide_render or all_curves(lamp, "hide_render"))
    return sorted(lamp.name for lamp in shown if _changes(lamp))


def _changes(lamp: Object) -> bool:
    followed = {"exposure"} if comes_on_at_dusk(lamp) else set()
    paths = {curve.data_path for curve in all_curves(lamp.data, "")}
    return bool(paths - followed) or moves(lamp) or has_animation(lamp.data.node_tree)
