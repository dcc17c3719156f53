"""Baking the simulations that have no bake, as a render sees them and for all of the shot."""

from collections.abc import Container
from contextlib import suppress

from bpy.types import Modifier, PointCache, Scene

from ...blender.originals import keeping_frame
from .as_rendered import as_rendered, match_viewport, other_points_causes
from .reach import really_used
from .simulations import Physics, Simulation, simulations_in

_DEFAULT_END = 250


def bake_simulations(scene: Scene) -> list[str]:
    """Needs the scene to be the context's. Returns a sentence for each setting that it changed.

    Blender may refuse some without an error here, so the caller should check them again.
    """
    used = really_used(scene)
    due = [each for each in simulations_in(used) if each.can_bake() and not each.is_baked()]
    unfit = other_points_causes(scene, [each.mesh_modifier for each in due if each.mesh_modifier])
    changes = [
        f"{each.kind} of {each.owner.name!r}: {change}."
        for each in due
        for change in (_cover_shot(scene, each), _keep_viewport_whole(each, unfit))
        if change
    ]
    with keeping_frame(scene), as_rendered(scene, used if due else ()):
        for simulation in due:
            with suppress(RuntimeError):
                simulation.bake()
    return changes


def _cover_shot(scene: Scene, simulation: Simulation) -> str:
    """An End that the user has set may be meant. Blender fits that of particles itself."""
    if not isinstance(simulation, Physics) or simulation.kind == "Particles":
        return ""
    cache: PointCache = simulation.settings
    if cache.frame_end != _DEFAULT_END or scene.frame_end <= cache.frame_end:
        return ""
    cache.frame_end = scene.frame_end + scene.render.use_motion_blur
    return f"its cache now ends at frame {cache.frame_end}"


def _keep_viewport_whole(simulation: Simulation, unfit: Container[Modifier]) -> str:
    """A bake of the render's vertices would shred a mesh that has others."""
    modifier = simulation.mesh_modifier
    names = match_viewport(modifier) if modifier and modifier in unfit else []
    listed = " and ".join(map(repr, names))
    return f"{listed} above it is now the same in the viewport as in renders" if names else ""
