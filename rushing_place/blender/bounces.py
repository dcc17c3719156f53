"""Cycles draws black behind more clear surfaces than it may pass through.

Its limits are raised while any feature needs that, and go back when the last one has gone.
"""

from bpy.types import Scene

from . import originals
from .names import RP_BOUNCES

LAYERS = 1024

_MOST, _LEAST = "cycles.transparent_max_bounces", "cycles.min_transparent_bounces"
_NEEDS = {
    "outlines": {_MOST: 64},  # A ray crosses two faces at each hull that it grazes.
    "canvas": {_MOST: LAYERS},
    "air": {_MOST: LAYERS, _LEAST: 64},  # With a lower minimum, cards are grainy.
}


def holds_bounces(scene: Scene, feature: str) -> bool:
    return bool(originals.held_paths(scene, feature)) or feature in scene.get(RP_BOUNCES, ())


def hold_bounces(scene: Scene, feature: str) -> None:
    _adopt_older_record(scene)
    originals.hold(scene, feature, _NEEDS[feature], at_least=True)


def release_bounces(scene: Scene, feature: str) -> None:
    if holds_bounces(scene, feature):
        _adopt_older_record(scene)
        originals.release(scene, feature)


def _adopt_older_record(scene: Scene) -> None:
    record = scene.pop(RP_BOUNCES, {})
    features = [feature for feature in _NEEDS if feature in record]
    for feature in features:
        for path in _NEEDS[feature]:
            first = record[path.removeprefix("cycles.")]
            raised = max(first, *(_NEEDS[each].get(path, 0) for each in features))
            originals.adopt(scene, feature, path, first, raised)
    for feature in features:
        originals.hold(scene, feature, _NEEDS[feature], at_least=True)
