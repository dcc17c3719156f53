"""Choosing what a viewer would call a shot's subject, from its objects and a few small frames."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, reduce

import numpy as np
from bpy.types import Collection, Constraint, Object, Scene

from ...blender.keyframes import has_animation
from ...effects.fitting import Sample
from ...effects.prominence import Presence, presence_of
from ..compositing.layers import shown_layer
from ..compositing.mattes import hash_of, rendered_names
from ..library import modifier_with
from .figures import Figure, find_figures

_MOST = 4
_RIVAL = 0.4
"""What has this share of the best one's score is a subject too."""
_IN_THE_CROWD = 0.15
_ALIKE = 0.5
"""In stops of length, on each side."""
_LEAST_SCORE = 0.06
_WELL_BEHIND = 1.3
_ALL_AROUND, _HALF_ROUND = 4, 0.5
"""What is this many times as large as it is far away counts as reaching this much of the edge."""
_SCENERY = ("tree", "grove", "crowd", "whirl")
_AIMING = ("TRACK_TO", "DAMPED_TRACK", "LOCKED_TRACK")


def with_subject(sample: Sample, targets: Sequence[Object | Collection]) -> Sample:
    if sample.objects is None:
        return sample
    hashes = np.array([hash_of(name) for name in rendered_names(targets)], np.float32)
    return sample._replace(subject=np.isin(sample.objects, hashes).astype(np.float32))


def find_subject(scene: Scene, samples: Sequence[Sample]) -> list[Object | Collection]:
    """The objects at the top of each chosen figure. There are none if nothing stands out."""
    frames = [(s.objects, s.depth) for s in samples if s.objects is not None if s.depth is not None]
    if not frames:
        return []
    shown_layer(scene).update()
    in_view = {each for objects, _ in frames for each in np.unique(objects).tolist()}

    @cache
    def presences(names: frozenset[str]) -> list[Presence]:
        """In the frames that show it. Instances of one collection are seen as one."""
        hashes = np.array([*in_view.intersection(map(hash_of, names))], np.float32)
        seen = (presence_of(np.isin(objects, hashes), depth) for objects, depth in frames)
        return [each for each in seen if each] if hashes.size else []

    def framing(figure: Figure) -> float:
        if not (seen := presences(figure.names)):
            return 0
        return max(min(each.framing for each in seen), _fills_panorama(scene, figure) * _HALF_ROUND)

    def is_backdrop(figure: Figure, mover: Figure) -> bool:
        """A building counts only while nothing happens before it."""
        if _moves(figure) or figure.is_character or figure in aimed_at:
            return False
        behind = max(each.distance for each in presences(mover.names)) * _WELL_BEHIND
        return all(each.framing and each.distance > behind for each in presences(figure.names))

    figures = find_figures(scene, framing)
    aimed_at = _aimed_at(scene, figures)
    twins = Counter(each.names for each in figures)
    shapes = np.array([each.shape for each in figures if presences(each.names)])
    scores = {}
    for figure in figures:
        seen = presences(figure.names)
        if figure in aimed_at:
            weight = 30.0
        elif figure.is_character:
            weight = 8
        else:
            seen = [each for each in seen if _could_be_subject(figure, each)]
            weight = 2 if _moves(figure) else 1
            # What there are many of is furniture, or a wood.
            if seen and (abs(shapes - figure.shape).max(axis=1) < _ALIKE).sum() > _MOST:
                weight /= 4
        weight /= twins[figure.names]
        scores[figure] = weight * sum(each.prominence for each in seen) / len(frames)
    leaders = _leaders(scores)
    for mover in [each for each in leaders if _moves(each)]:
        leaders = [each for each in leaders if not is_backdrop(each, mover)]
    return list(dict.fromkeys(root for each in leaders for root in each.roots))


def _moves(figure: Figure) -> bool:
    return any(map(has_animation, figure.members))


def _fills_panorama(scene: Scene, figure: Figure) -> bool:
    """A fisheye's picture ends short of the frame's edge, so there a set is told by its size."""
    if getattr(scene.camera.data, "type", "") != "PANO":
        return False
    eye = np.array(scene.camera.matrix_world.translation)
    return bool(figure.size > _ALL_AROUND * np.linalg.norm(eye - eye.clip(*figure.bounds)))


def _could_be_subject(figure: Figure, seen: Presence) -> bool:
    """For a thing with no rig, which must stand clear in the foreground."""
    is_scenery = any(modifier_with(each, *_SCENERY) for each in figure.shown)
    return not is_scenery and seen.relief > 0.4 and seen.remoteness < 2


def _leaders(scores: dict[Figure, float]) -> list[Figure]:
    """Those near the best. A lifeless thing has its loose parts, and must have few rivals."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    if (best := max(scores.values(), default=0)) < _LEAST_SCORE:
        return []
    rivals = [each for each in ranked if scores[each] >= best * _RIVAL]
    if characters := [each for each in rivals if each.is_character]:
        near = sum(each.is_character and scores[each] > best * _IN_THE_CROWD for each in ranked)
        # In a crowd, whoever happens to be beside the lead is no subject.
        return list(dict.fromkeys([rivals[0], *(characters if near <= _MOST else characters[:1])]))
    wholes: list[Figure] = []
    for figure in sorted(rivals, key=lambda each: -each.size):
        if not any(figure.members <= each.members for each in wholes):
            parts = [each for each in ranked if each is not figure and _is_part(each, figure)]
            wholes.append(reduce(Figure.joined, parts, figure))
    return wholes if len(wholes) < _MOST else []


def _is_part(part: Figure, whole: Figure) -> bool:
    """Such as a lid, a label or a handle, but not what the whole stands on."""
    is_above_foot = part.bounds[:, 2].mean() > whole.bounds[0, 2]
    return (
        part.size < whole.size and is_above_foot and part.touches(whole) and not part.is_character
    )


def _aimed_at(scene: Scene, figures: list[Figure]) -> set[Figure]:
    """What the cameras focus on or track, directly or by an empty that lies within it."""
    cameras = {scene.camera, *(marker.camera for marker in scene.timeline_markers)}
    aims = []
    for holder in cameras:
        if holder and holder.type == "CAMERA" and holder.data.dof.use_dof:
            aims.append(holder.data.dof.focus_object)
        while holder:
            aims += [each.target for each in holder.constraints if _is_aiming(each)]
            holder = holder.parent
    found = set()
    for aim in filter(None, aims):
        place = np.array(aim.matrix_world.translation)
        holding = [each for each in figures if aim in each.members] or [
            each
            for each in figures
            if aim.type == "EMPTY" and (each.bounds[0] <= place).all()
            if (place <= each.bounds[1]).all()
        ]
        found |= set(sorted(holding, key=lambda each: (not each.is_character, each.size))[:1])
    return found


def _is_aiming(constraint: Constraint) -> bool:
    return constraint.type in _AIMING and constraint.enabled and constraint.influence > 0
