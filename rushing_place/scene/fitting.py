"""Fit Tones: setting a look's exposure, levels, shade and subject from the shot, once."""

from collections.abc import Collection
from typing import NamedTuple

from bpy.types import Collection as ObjectCollection
from bpy.types import NodeSocket, Object, Scene

from ..blender.keyframes import is_animated
from ..blender.scratch import scratch_data
from ..blender.tree_builder import socket_name
from ..effects.fitting import (
    Floats,
    Sample,
    as_settings,
    exposure_change,
    fitted_values,
    fully_lit,
    spread_over,
)
from ..effects.fitting_shade import drawing_values, exposed, stops_for_shade
from ..effects.look import Look
from ..errors import UserError
from .compositing import stack
from .compositing.hand_tones import note_tones_as_given
from .compositing.host_tree import unshared_tree
from .compositing.sampling import Sampler
from .compositing.stylizer import Stylizer
from .compositing.subject import is_subject_found, store_subject, subject_of
from .compositing.tone import add_fitted_stops, look_exposure
from .look import change_settings, read_look
from .subject.finding import find_subject, with_subject

_HANDED_ON = {"shade_light", "subject_depth", "is_night"}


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


class Proposal(NamedTuple):
    """A fit that has been worked out, and not yet given to the scene."""

    stops: float
    values: dict[str, float]
    subject: list[Object | ObjectCollection] | None
    """None if none was looked for."""


class ShotTones:
    """A few small frames of a shot, to fit any looks to. Use it within `scratch_data`."""

    def __init__(self, scene: Scene, reads: Collection[str]) -> None:
        """`reads` is all that those looks can read of the frame."""
        self._exposure = look_exposure(scene)
        self._seeks = "subject" in reads and _may_find_subject(scene)
        wanted = ["light", "painted"] * ("shade_light" in reads)
        wanted += ["objects"] * bool(self._seeks or (subject_of(scene) and _HANDED_ON & {*reads}))
        frames = range(scene.frame_start, scene.frame_end + 1)
        self._sampler = sampler = Sampler(scene, wanted)
        samples = [sampler.light_at(frames[index]) for index in spread_over(len(frames))]
        lit = fully_lit(samples)
        self._is_steady = len(lit) == len(samples)
        self.subject = find_subject(scene, lit) if self._seeks else subject_of(scene)
        self._lit = [with_subject(each, self.subject) for each in lit]
        self._shown: dict[float, list[Sample]] = {}

    def subject_at(self, frame: int) -> Floats | None:
        """Its matte, with row 0 at the bottom. Ask before any proposal."""
        if not self.subject:
            return None
        return with_subject(self._sampler.light_at(frame), self.subject).subject

    def proposal(self, look: Look, reads: Collection[str]) -> Proposal:
        lit, stops = self._lit, 0.0
        if lit and not self._exposure.is_linked:
            stops = exposure_change(look, lit)
            stops = stops_for_shade(lit, stops) if "shade_light" in reads else stops
        if stops not in self._shown:
            self._shown[stops] = self._sampler.displayed(lit, stops) if lit else []
        values = fitted_values(look, self._shown[stops], Stylizer, self._is_steady)
        exposure = self._exposure.default_value
        values |= drawing_values(reads, [exposed(each, exposure, stops) for each in lit])
        if "is_night" in reads and lit and look.steps[0].values["night_sky"]:
            values.setdefault("levels.night_sky", 0)
        return Proposal(stops, values, self.subject if self._seeks and "subject" in reads else None)


def fit_tones(scene: Scene) -> Fit:
    """Fit the look to the scene's frame range. Animation, and all else in the scene, is kept."""
    return take_fit(scene, propose_fit(scene))


def propose_fit(scene: Scene) -> Proposal:
    """The slow half, which changes nothing."""
    look = read_look(scene)
    if scene.library:
        raise UserError(f"The scene {scene.name!r} is linked. Fit its tones in its own file.")
    reads = stack.inputs_read(scene)
    # An earlier release's Levels hands on none of these.
    reads -= {name for name in _HANDED_ON if not _is_handed_on(scene, name)}
    with scratch_data():
        return ShotTones(scene, reads).proposal(look, reads)


def take_fit(scene: Scene, proposal: Proposal) -> Fit:
    stops, values, targets = proposal
    if not (values or targets):
        return Fit(0, {}, [])
    unshared_tree(scene)
    # An effect may have been removed, or a subject named, since the proposal was made.
    values = {name: value for name, value in values.items() if _sockets(scene, name)}
    targets = targets if _may_find_subject(scene) else None
    kept = [name for name in values if any(map(is_animated, _sockets(scene, name)))]
    values = {name: value for name, value in values.items() if name not in kept}
    add_fitted_stops(look_exposure(scene), stops)
    if targets is not None:
        store_subject(scene, targets, is_found=True)
    change_settings(scene, as_settings(values))
    note_tones_as_given(scene)
    return Fit(stops, values, kept, targets if targets is None else [each.name for each in targets])


def _may_find_subject(scene: Scene) -> bool:
    return is_subject_found(scene) or not subject_of(scene)


def _is_handed_on(scene: Scene, name: str) -> bool:
    return any(socket_name(name) in node.outputs for node in stack.effect_nodes(scene))


def _sockets(scene: Scene, path: str) -> list[NodeSocket]:
    effect, name = path.split(".")
    nodes = [node for node in stack.effect_nodes(scene) if stack.effect_of(node).name == effect]
    return [node.inputs[stack.effect_of(node).parameters[name].label] for node in nodes]
