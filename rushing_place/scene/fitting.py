"""Fit Tones: setting a look's exposure, levels and background depth from the shot, once."""

from typing import NamedTuple

from bpy.types import NodeSocket, Scene

from ..blender.keyframes import is_animated
from ..blender.scratch import scratch_data
from ..effects.fitting import as_settings, exposure_change, fitted_values, fully_lit, spread_over
from ..errors import UserError
from .compositing import stack
from .compositing.host_tree import unshared_tree
from .compositing.sampling import Sampler
from .compositing.stylizer import Stylizer
from .compositing.tone import add_fitted_stops, look_exposure
from .look import change_settings, read_look


class Fit(NamedTuple):
    stops: float
    """What was added to the exposure."""
    values: dict[str, float]
    """What was set, by names such as "levels.black"."""
    kept: list[str]
    """What was left alone, because keyframes, drivers or nodes set it."""

    def __str__(self) -> str:
        if not (self.stops or self.values or self.kept):
            return "The shot is black, empty or all one tone, so nothing was fitted."
        done = [f"exposure {self.stops:+g}"] * bool(self.stops) + as_settings(self.values)
        kept = f" Left as animated or linked: {', '.join(self.kept)}." * bool(self.kept)
        return f"Fitted {', '.join(done) or 'nothing'}.{kept}"


def fit_tones(scene: Scene) -> Fit:
    """Fit the look to the scene's frame range. Animation, and all else in the scene, is kept."""
    look = read_look(scene)
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Fit its tones in its own file.")
    is_linked = look_exposure(scene).is_linked
    frames = range(scene.frame_start, scene.frame_end + 1)
    with scratch_data():
        sampler = Sampler(scene)
        lit = fully_lit([sampler.light_at(frames[index]) for index in spread_over(len(frames))])
        stops = exposure_change(look, lit) if lit and not is_linked else 0
        values = fitted_values(look, sampler.displayed(lit, stops) if lit else [], Stylizer)
    if not values:
        return Fit(0, {}, [])

    unshared_tree(scene)
    kept = [name for name in values if any(map(is_animated, _sockets(scene, name)))]
    values = {name: value for name, value in values.items() if name not in kept}
    add_fitted_stops(look_exposure(scene), stops)
    change_settings(scene, as_settings(values))
    return Fit(stops, values, kept)


def _sockets(scene: Scene, path: str) -> list[NodeSocket]:
    effect, name = path.split(".")
    nodes = [node for node in stack.effect_nodes(scene) if stack.effect_of(node).name == effect]
    return [node.inputs[stack.effect_of(node).parameters[name].label] for node in nodes]
