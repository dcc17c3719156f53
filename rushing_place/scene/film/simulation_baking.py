"""Baking the simulations that have no bake, as a render sees them and for all of the shot."""

import math
from collections.abc import Collection
from contextlib import suppress

from bpy.types import ID, Action, PointCache, Scene

from ...blender.originals import keeping_frame
from .as_rendered import as_rendered, match_viewport, other_points_cause
from .reach import really_used
from .simulations import Physics, Simulation, simulations_in

_DEFAULT_FRAMES = 1, 250


def bake_simulations(scene: Scene) -> list[str]:
    """Needs the scene to be the context's. Returns a sentence for each setting that it changed.

    Blender may refuse some without an error here, so the caller should check them again.
    """
    used = really_used(scene)
    due = [each for each in simulations_in(used) if each.can_bake() and not each.is_baked()]
    changes = [
        f"{each.kind} of {each.owner.name!r}: {change}."
        for each in due
        for change in (_cover_shot(scene, each, used), _keep_viewport_whole(scene, each))
        if change
    ]
    with keeping_frame(scene), as_rendered(scene, used if due else ()):
        for simulation in due:
            with suppress(RuntimeError):
                simulation.bake()
    return changes


def _cover_shot(scene: Scene, simulation: Simulation, used: Collection[ID]) -> str:
    """An End that the user has set may be meant. Blender fits that of particles itself."""
    if not isinstance(simulation, Physics) or simulation.kind == "Particles":
        return ""
    cache: PointCache = simulation.settings
    if cache.frame_end != _DEFAULT_FRAMES[1] or scene.frame_end <= cache.frame_end:
        return ""
    is_before_shot = cache.frame_end < scene.frame_start
    cache.frame_end = scene.frame_end + scene.render.use_motion_blur
    if is_before_shot and cache.frame_start == _DEFAULT_FRAMES[0]:
        # A shot that is numbered from 1001 begins there, unless it is cut from a longer take.
        keys = [math.floor(each.frame_range[0]) for each in used if isinstance(each, Action)]
        cache.frame_start = max(min([scene.frame_start, *keys]), cache.frame_start)
    return f"its cache now goes from frame {cache.frame_start} to {cache.frame_end}"


def _keep_viewport_whole(scene: Scene, simulation: Simulation) -> str:
    """A bake of the render's vertices would shred a mesh that has others."""
    modifier = simulation.mesh_modifier
    names = match_viewport(modifier) if modifier and other_points_cause(scene, modifier) else []
    listed = " and ".join(map(repr, names))
    return f"{listed} above it is now the same in the viewport as in renders" * bool(names)
