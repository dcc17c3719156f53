"""Fit Tones: setting a look's exposure, levels, shade and subject from the shot, once."""

from typing import NamedTuple

from bpy.types import NodeSocket, Scene

from ..blender.keyframes import is_animated
from ..blender.scratch import scratch_data
from ..blender.tree_builder import socket_name
from ..effects.fitting import as_settings, exposure_change, fitted_values, fully_lit, spread_over
from ..effects.fitting_shade import drawing_values, exposed, stops_for_shade
from ..errors import UserError
from .compositing import stack
from .compositing.host_tree import unshared_tree
from .compositing.sampling import Sampler
from .compositing.stylizer import Stylizer
from .compositing.subject import is_subject_found, store_subject, subject_of
from .compositing.tone import add_fitted_stops, look_exposure
from .look import change_settings, read_look
from .subject.finding import find_subject, with_subject

_HANDED_ON = {"shade_light", "subject_depth"}


class Fit(NamedTuple):
    stops: float
    """What was added to the exposure."""
    values: dict[str, float]
    """What was set, by names such as "levels.black"."""
    kept: list[str]
    """What was left alone, because keyframes, drivers or nodes set it."""
    subject: list[str] | None = None
    """The names of what was found to be the subject, or None if none was looked for."""

    def __str__(self) -> str:
        if not (self.stops or self.values or self.kept):
            return "The shot is black, empty or all one tone, so nothing was fitted."
        done = [f"exposure {self.stops:+g}"] * bool(self.stops) + as_settings(self.values)
        kept = f" Left as animated or linked: {', '.join(self.kept)}." * bool(self.kept)
        found = f" The subject is {', '.join(self.subject)}." if self.subject else ""
        found += " Nothing stands out as the subject." * (self.subject == [])
        return f"Fitted {', '.join(done) or 'nothing'}.{found}{kept}"


def fit_tones(scene: Scene) -> Fit:
    """Fit the look to the scene's frame range. Animation, and all else in the scene, is kept."""
    look = read_look(scene)
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Fit its tones in its own file.")
    exposure, reads = look_exposure(scene), stack.inputs_read(scene)
    # An earlier release's Levels hands on neither.
    reads -= {name for name in _HANDED_ON if not _is_handed_on(scene, name)}
    seeks = "subject" in reads and (is_subject_found(scene) or not subject_of(scene))
    wanted = ["light", "painted"] * ("shade_light" in reads)
    wanted += ["objects"] * bool(seeks or (subject_of(scene) and reads & _HANDED_ON))
    frames = range(scene.frame_start, scene.frame_end + 1)
    with scratch_data():
        sampler = Sampler(scene, wanted)
        lit = fully_lit([sampler.light_at(frames[index]) for index in spread_over(len(frames))])
        targets = find_subject(scene, lit) if seeks else subject_of(scene)
        lit = [with_subject(each, targets) for each in lit]
        stops = 0.0
        if lit and not exposure.is_linked:
            stops = stops_for_shade(lit, exposure_change(look, lit))
        values = fitted_values(look, sampler.displayed(lit, stops) if lit else [], Stylizer)
    values |= drawing_values(reads, [exposed(each, exposure.default_value, stops) for each in lit])
    if not (values or (seeks and targets)):
        return Fit(0, {}, [])

    unshared_tree(scene)
    kept = [name for name in values if any(map(is_animated, _sockets(scene, name)))]
    values = {name: value for name, value in values.items() if name not in kept}
    add_fitted_stops(look_exposure(scene), stops)
    if seeks:
        store_subject(scene, targets, is_found=True)
    change_settings(scene, as_settings(values))
    return Fit(stops, values, kept, [each.name for each in targets] if seeks else None)


def _is_handed_on(scene: Scene, name: str) -> bool:
    return any(socket_name(name) in node.outputs for node in stack.effect_nodes(scene))


def _sockets(scene: Scene, path: str) -> list[NodeSocket]:
    effect, name = path.split(".")
    nodes = [node for node in stack.effect_nodes(scene) if stack.effect_of(node).name == effect]
    return [node.inputs[stack.effect_of(node).parameters[name].label] for node in nodes]
