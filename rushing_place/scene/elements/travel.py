"""A box that an object stays inside on every frame, found from its keys without playing them."""

from itertools import product
from math import prod

import numpy as np
from bpy.types import Collection, FCurve, Modifier, NodeTree, Object
from mathutils import Matrix, Vector

from ...blender.keyframes import has_animation, keyed_curves
from ..library import key_of

Box = tuple[Vector, Vector]

_SIMULATED = {"CLOTH", "SOFT_BODY", "FLUID", "OCEAN", "WAVE", "DYNAMIC_PAINT", "EXPLODE", "BUILD"}
_SIMULATED |= {"PARTICLE_SYSTEM", "PARTICLE_INSTANCE", "MESH_CACHE", "MESH_SEQUENCE_CACHE"}
_UNFORESEEN_NODES = ("Time", "Simulation", "Bake", "Info", "Camera", "Instance", "IsViewport")
"""Parts of the names of nodes whose result changes, or lies outside the object's bounds."""
_OVERSHOOTING = {"BACK", "ELASTIC"}
_STILL = {"mesh_outline", "water_shore", "head_shape", "surface_marks", "shown_objects"}


class _UnboundedError(Exception):
    """A constraint, a driver, a simulation or the like may take the object anywhere."""


class Travel:
    """For one state of the scene, which must have been evaluated."""

    def __init__(self) -> None:
        self._collections: dict[Collection, Box] = {}
        self._poses: dict[Object, tuple[float, float]] = {}
        self._groups: dict[NodeTree, bool] = {}

    def box(self, obj: Object, *, as_ball: bool = False) -> Box | None:
        """In the world, or None if the object may go anywhere. A ball encloses its own bounds."""
        try:
            return self._box(obj, as_ball)
        except _UnboundedError:
            return None

    def _box(self, obj: Object, as_ball: bool) -> Box:
        rig = self._deforming_rig(obj)
        low, high = self._own_bounds(obj)
        if as_ball:
            radius = ((high - low) * obj.matrix_world.to_scale()).length / 2
            box = _cube(obj.matrix_world @ ((low + high) / 2), radius)
        else:
            box = _placed((low, high), obj.matrix_world)
        if rig and obj.parent not in (None, rig):
            raise _UnboundedError
        box = self._moved(box, obj)
        leader = obj.parent or rig
        while leader:
            box, leader = self._moved(box, leader), leader.parent
        return box

    def _own_bounds(self, obj: Object) -> Box:
        keys = getattr(obj.data, "shape_keys", None)
        is_instancer = obj.instance_type not in {"NONE", "COLLECTION"}
        if obj.hide_viewport or is_instancer or has_animation(obj.data) or has_animation(keys):
            raise _UnboundedError
        if not (collection := obj.instance_collection):
            return Vector(obj.bound_box[0]), Vector(obj.bound_box[6])
        if collection not in self._collections:
            if any(each.hide_viewport for each in (collection, *collection.children_recursive)):
                raise _UnboundedError
            ends = [end for each in collection.all_objects for end in self._box(each, False)]
            self._collections[collection] = _around(ends or [Vector()])
        low, high = self._collections[collection]
        return low - collection.instance_offset, high - collection.instance_offset

    def _deforming_rig(self, obj: Object) -> Object | None:
        rigs = set()
        for modifier in obj.modifiers:
            if modifier.type == "ARMATURE":
                rigs.add(modifier.object)
            elif not self._is_steady(modifier):
                raise _UnboundedError
        if len(rigs) > 1:
            raise _UnboundedError
        return next(iter(rigs), None)

    def _is_steady(self, modifier: Modifier) -> bool:
        if modifier.type == "NODES":
            group = modifier.node_group
            if group is None or key_of(group) in _STILL:
                return True
            return modifier.show_viewport and self._is_steady_group(group)
        names = (each.identifier for each in modifier.bl_rna.properties if each.type == "POINTER")
        follows = any(isinstance(getattr(modifier, name), Object | Collection) for name in names)
        return modifier.show_viewport and not follows and modifier.type not in _SIMULATED

    def _is_steady_group(self, group: NodeTree) -> bool:
        if group not in self._groups:
            kinds = " ".join({node.bl_idname for node in group.nodes})
            inner = filter(None, (getattr(node, "node_tree", None) for node in group.nodes))
            self._groups[group] = (
                not has_animation(group)
                and not any(word in kinds for word in _UNFORESEEN_NODES)
                and all(map(self._is_steady_group, inner))
            )
        return self._groups[group]

    def _moved(self, box: Box, obj: Object) -> Box:
        """All the places to which this object's own animation can carry the box."""
        parent = obj.parent
        is_held = parent and (parent.type == "CURVE" or obj.parent_type not in {"OBJECT", "BONE"})
        if is_held or obj.constraints or (obj.rigid_body and obj.rigid_body.type == "ACTIVE"):
            raise _UnboundedError
        curves = _plain_curves(obj)
        if not (curves or obj.pose):
            return box
        if obj not in self._poses:
            self._poses[obj] = _pose_reach(obj, curves), _growth(curves)
        reach, growth = self._poses[obj]
        if reach or any(curve.data_path.startswith(("rotation", "scale")) for curve in curves):
            origin = obj.matrix_world.translation
            radius = max((corner - origin).length for corner in _corners(box))
            box = _cube(origin, (radius + reach) * growth)
        if not (keyed := [curve for curve in curves if curve.data_path == "location"]):
            return box
        least, most = Vector(), Vector()
        for curve in keyed:
            axis = curve.array_index
            least[axis], most[axis] = (end - obj.location[axis] for end in _span(curve))
        space = (obj.matrix_world @ obj.matrix_basis.inverted_safe()).to_3x3().to_4x4()
        least, most = _placed((least, most), space)
        return _around([*box, box[0] + least, box[1] + most])


def overlap(first: Box, second: Box) -> bool:
    return all(
        first[0][axis] <= second[1][axis] >= second[0][axis] <= first[1][axis] for axis in range(3)
    )


def _plain_curves(obj: Object) -> list[FCurve]:
    if not (animation := obj.animation_data):
        return []
    curves = keyed_curves(obj)
    is_mixed = animation.nla_tracks or animation.action_influence < 1
    is_reshaped = any(curve.data_path.startswith(("modifiers", "delta_")) for curve in curves)
    if is_mixed or is_reshaped or animation.drivers:
        raise _UnboundedError
    return curves


def _pose_reach(rig: Object, curves: list[FCurve]) -> float:
    """How much further from the rig's origin any pose can take what its bones carry."""
    if not rig.pose:
        return 0
    rules = [rule for bone in rig.pose.bones for rule in bone.constraints]
    if any(getattr(rule, "target", None) not in (None, rig) for rule in rules):
        raise _UnboundedError
    if not (posing := [curve for curve in curves if curve.data_path.startswith("pose.")]):
        return 0
    chains: dict[str, float] = {}
    for bone in (each.bone for each in rig.pose.bones):
        start = bone.parent.head_local if bone.parent else Vector()
        before = chains.get(bone.parent.name, 0) if bone.parent else 0
        chains[bone.name] = before + (bone.head_local - start).length
    shifts = (max(map(abs, _span(each))) for each in posing if each.data_path.endswith("location"))
    size = max(map(abs, rig.matrix_world.to_scale()[:]))
    # Bones may first have to undo the pose that they have now.
    return 2 * (max(chains.values(), default=0) + sum(shifts)) * size + 1e-6


def _growth(curves: list[FCurve]) -> float:
    """The most by which the keys on scale can multiply a length."""
    ratios: dict[str, float] = {}
    for curve in curves:
        if curve.data_path.endswith("scale"):
            least, most = _span(curve)
            if least <= 0:
                raise _UnboundedError
            ratios[curve.data_path] = max(ratios.get(curve.data_path, 1), most / least)
    return prod(ratios.values())


def _span(curve: FCurve) -> tuple[float, float]:
    """Its least and greatest values. A Bézier curve stays between its handles."""
    keys = curve.keyframe_points
    if curve.modifiers or curve.extrapolation != "CONSTANT" or not keys:
        raise _UnboundedError
    if any(key.interpolation in _OVERSHOOTING for key in keys):
        raise _UnboundedError
    points = np.empty((3, len(keys) * 2), np.float32)
    for row, name in zip(points, ("co", "handle_left", "handle_right"), strict=True):
        keys.foreach_get(name, row)
    return float(points[:, 1::2].min()), float(points[:, 1::2].max())


def _cube(centre: Vector, half: float) -> Box:
    return centre - Vector((half,) * 3), centre + Vector((half,) * 3)


def _corners(box: Box) -> list[Vector]:
    return [Vector(corner) for corner in product(*zip(box[0][:], box[1][:], strict=True))]


def _placed(box: Box, matrix: Matrix) -> Box:
    return _around([matrix @ corner for corner in _corners(box)])


def _around(points: list[Vector]) -> Box:
    axes = list(zip(*points, strict=True))
    return Vector([min(axis) for axis in axes]), Vector([max(axis) for axis in axes])
