"""Telling tones that the user set from those that a look or a fit gave."""

from collections.abc import Mapping
from math import isclose

from bpy.types import NodeSocket, Scene

from ...blender.keyframes import Channel, animation_digest, is_animated
from ...blender.names import RP_TONES
from ...effects.levels import Levels
from ...effects.parameters import Setting
from .stack import effect_nodes, effect_of
from .tone import exposure_socket, is_exposure_by_hand

_TONES = [name for name in Levels.parameters if name != "enabled"]


def note_tones_as_given(scene: Scene, *, awaits_fit: bool = False) -> None:
    if sockets := _levels(scene):
        sockets["black"].node[RP_TONES] = {**_values(sockets), "awaits_fit": awaits_fit}


def is_fit_missing(scene: Scene) -> bool:
    """Whether a chosen look has had neither its fit nor the user's tones. Undo keeps this true."""
    if not (sockets := _levels(scene)):
        return False
    given = sockets["black"].node.get(RP_TONES, {})
    return bool(given.get("awaits_fit")) and not are_tones_by_hand(scene)


def are_tones_by_hand(scene: Scene) -> bool:
    """With no record, as under a look from a script, any but the default levels are the user's."""
    if not (sockets := _levels(scene)):
        return False
    if (exposure := exposure_socket(scene)) and is_exposure_by_hand(exposure):
        return True
    given = sockets["black"].node.get(RP_TONES, {})
    return any(map(is_animated, sockets.values())) or tones_differ(_values(sockets), given)


def tones_differ(values: Mapping[str, Setting], others: Mapping[str, Setting]) -> bool:
    """For values of Levels. Those left out are at their defaults."""
    pairs = (
        [float(each.get(name, Levels.parameters[name].default)) for each in (values, others)]
        for name in _TONES
    )
    return not all(isclose(first, second, rel_tol=1e-5) for first, second in pairs)


def tones_digest(scene: Scene) -> list[str]:
    """It changes with the exposure, the levels or their animation."""
    sockets = filter(None, [exposure_socket(scene), *_levels(scene).values()])
    return [animation_digest(Channel.of(each)) for each in sockets]


def _levels(scene: Scene) -> dict[str, NodeSocket]:
    nodes = [node for node in effect_nodes(scene)[:1] if effect_of(node) is Levels]
    found = {n: node.inputs.get(Levels.parameters[n].label) for node in nodes for n in _TONES}
    return {name: socket for name, socket in found.items() if socket}


def _values(sockets: Mapping[str, NodeSocket]) -> dict[str, float]:
    return {name: socket.default_value for name, socket in sockets.items()}
