"""Cycles draws black behind more clear surfaces than it may pass through.

Its limits are raised while any feature needs that, and go back when the last one has gone.
"""

from bpy.types import Scene

from .names import RP_BOUNCES

LAYERS = 1024

_MOST, _LEAST = "transparent_max_bounces", "min_transparent_bounces"
_NEEDS = {
    "outlines": {_MOST: 64},  # a ray crosses two faces at each hull that it grazes
    "canvas": {_MOST: LAYERS},
    "air": {_MOST: LAYERS, _LEAST: 64},  # with a lower least, cards are grainy
}


def holds_bounces(scene: Scene, feature: str) -> bool:
    return feature in _holders(scene)


def hold_bounces(scene: Scene, feature: str) -> None:
    _set_holders(scene, _holders(scene) | {feature})


def release_bounces(scene: Scene, feature: str) -> None:
    if holds_bounces(scene, feature):
        _set_holders(scene, _holders(scene) - {feature})


def _holders(scene: Scene) -> set[str]:
    return {feature for feature in _NEEDS if feature in scene.get(RP_BOUNCES, ())}


def _set_holders(scene: Scene, features: set[str]) -> None:
    own = {}
    for name in (_MOST, _LEAST):
        now = getattr(scene.cycles, name)
        first = scene.get(RP_BOUNCES, {}).get(name, now)
        # A value that was set by hand meanwhile is the one to go back to.
        own[name] = first if now == _raised(name, first, _holders(scene)) else now
        setattr(scene.cycles, name, _raised(name, own[name], features))
    scene.pop(RP_BOUNCES, None)
    if features:
        scene[RP_BOUNCES] = own | dict.fromkeys(features, True)


def _raised(name: str, own: int, features: set[str]) -> int:
    return max([own, *(_NEEDS[feature].get(name, 0) for feature in features)])
