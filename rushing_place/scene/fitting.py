"""Fit Tones: setting a look's exposure, levels and background depth from the shot, once."""

from typing import Any, NamedTuple

from ..effects.fitting import as_settings, exposure_change, fitted_values, fully_lit, spread_over
from ..errors import UserError
from . import keyframes, stack
from .arrays import Stylizer
from .compositor_tree import unshared_tree, with_role
from .look import change_settings, exposure_socket, read_look
from .sampling import Sampler
from .scratch import scratch_data

_DRIVER_OFFSET = "Fit Tones"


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


def fit_tones(scene: Any) -> Fit:
    """Fit the look to the scene's frame range. Animation, and all else in the scene, is kept."""
    look = read_look(scene)
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Fit its tones in its own file.")
    if not (exposure_socket(scene) and with_role(scene.compositing_node_group, "displayed")):
        raise UserError("The look's first nodes are missing. Apply the look again.")
    frames = range(scene.frame_start, scene.frame_end + 1)
    with scratch_data():
        sampler = Sampler(scene)
        lit = fully_lit([sampler.light_at(frames[index]) for index in spread_over(len(frames))])
        stops = exposure_change(lit) if lit and not exposure_socket(scene).is_linked else 0
        values = fitted_values(look, sampler.displayed(lit, stops) if lit else [], Stylizer)
    if not values:
        return Fit(0, {}, [])

    unshared_tree(scene)
    kept = [name for name in values if not all(map(_is_free, _sockets(scene, name)))]
    values = {name: value for name, value in values.items() if name not in kept}
    _add_stops(exposure_socket(scene), stops)
    change_settings(scene, as_settings(values))
    return Fit(stops, values, kept)


def _sockets(scene: Any, path: str) -> list[Any]:
    effect, name = path.split(".")
    nodes = [node for node in stack.effect_nodes(scene) if stack.effect_of(node).name == effect]
    return [node.inputs[stack.effect_of(node).parameters[name].label] for node in nodes]


def _curves(socket: Any) -> list[Any]:
    return keyframes.all_curves(socket.id_data, socket.path_from_id("default_value"))


def _is_free(socket: Any) -> bool:
    return not (socket.is_linked or _curves(socket))


def _add_stops(socket: Any, stops: float) -> None:
    """On every frame alike, so that a fade keeps its shape."""
    if not stops:
        return
    socket.default_value += stops
    for curve in dict.fromkeys(_curves(socket)):
        if curve.driver:
            _driver_offset(curve).coefficients[0] += stops
        else:
            for point in curve.keyframe_points:
                for place in (point.co, point.handle_left, point.handle_right):
                    place.y += stops
            curve.update()


def _driver_offset(curve: Any) -> Any:
    """A modifier that adds a constant, which leaves the expression as it was written."""
    offset = next((each for each in curve.modifiers if each.name == _DRIVER_OFFSET), None)
    if offset is None:
        offset = curve.modifiers.new("GENERATOR")
        offset.name, offset.use_additive, offset.coefficients = _DRIVER_OFFSET, True, (0, 0)
    return offset
