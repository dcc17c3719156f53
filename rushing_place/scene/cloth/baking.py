"""Baking cloth into the file, in a scene of its own that holds its wind and what it can hit.

That is quick in a heavy shot, and leaves no force or collider to disturb other simulations.
"""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Modifier, Object, Scene

from ...blender.drivers import drive
from ...blender.inputs import read_inputs
from ...blender.keyframes import keyed_curves
from ...blender.names import RP_BAKED, RP_CLOTH_METRE, RP_FLUTTER
from ...blender.units import metre
from ...errors import UserError
from ..library import key_of
from ..people.pacing import frame_rate

PINS = "Pins"  # the vertex group that says how firmly each point follows its guide
MOST_FRAMES = 5000
_SETTLING = 24  # frames before the shot
_GUSTS = 800
_COLLIDER_FACES = 1200
_DAMPINGS = (
    "air_damping",
    "tension_damping",
    "compression_damping",
    "shear_damping",
    "bending_damping",
)
_PLACE = "location", "rotation_euler", "rotation_quaternion", "scale"


def add_cloth(scene: Scene, obj: Object, stiffness: float, gravity: float) -> None:
    modifier = obj.modifiers.new("Cloth", "CLOTH")
    settings = modifier.settings
    settings.vertex_group_mass, settings.mass, settings.quality = PINS, 0.05, 6
    settings.bending_stiffness, settings.effector_weights.gravity = stiffness, gravity
    modifier.collision_settings.distance_min = 0.006
    _follow_unit_scale(scene, modifier)
    obj[RP_FLUTTER] = 1.0
    tip = "How strongly gusts stir the cloth when it is baked"
    obj.id_properties_ui(RP_FLUTTER).update(min=0, max=10, soft_max=3, default=1, description=tip)


def _follow_unit_scale(scene: Scene, modifier: Modifier) -> None:
    """Blender's cloth knows no Unit Scale, so make a larger one move as it would in metres.

    Springs and pins pull no harder on a larger cloth. So its mass falls, and all other forces too.
    """
    size = modifier.id_data[RP_CLOTH_METRE] = metre(scene)
    settings = modifier.settings
    for name in ("mass", "bending_stiffness", *_DAMPINGS):
        setattr(settings, name, getattr(settings, name) / size)
    settings.effector_weights.all /= size**2  # A field pushes each face by its area.
    modifier.collision_settings.distance_min *= size
    # Blender leaves gravity at 9.81 units, unless the user has made up for the Unit Scale.
    if np.isclose(scene.gravity.length, 9.81):
        settings.effector_weights.gravity *= size


def cloth_modifier(obj: Object | None) -> Modifier | None:
    """The Cloth modifier of our paper or ribbons, or None for any other object."""
    modifiers = obj.modifiers if obj and RP_FLUTTER in obj else ()
    return next((each for each in modifiers if each.type == "CLOTH"), None)


def cloths_in(scene: Scene) -> list[Object]:
    return [each for each in scene.objects if cloth_modifier(each)]


def check_frames(scene: Scene) -> None:
    if scene.frame_end - scene.frame_start >= MOST_FRAMES:
        raise UserError(f"Cloth can be baked for {MOST_FRAMES} frames at most. Shorten the shot.")
    if scene.frame_start < 0:
        raise UserError("Blender cannot bake cloth across frame 0. Start the shot at 0 or later.")


def bake(scene: Scene, obj: Object) -> None:
    """Simulate the scene's frames, in place of any earlier bake."""
    check_frames(scene)
    modifier = _checked_modifier(obj)
    cache, was_shown = modifier.point_cache, modifier.show_viewport
    with _stage(scene, obj) as stage, _inside(stage, point_cache=cache):
        bpy.ops.ptcache.free_bake()
        cache.use_disk_cache, modifier.show_viewport = False, True
        # Blender cannot read frame 0 back from the middle of a cache.
        cache.frame_start = min(scene.frame_start, max(1, scene.frame_start - _SETTLING))
        # Motion blur looks beyond the last frame.
        cache.frame_end = scene.frame_end + 1
        bpy.context.evaluated_depsgraph_get()
        bpy.ops.ptcache.bake(bake=True)
    modifier.show_viewport = was_shown
    obj[RP_BAKED] = _signature(scene, obj)
    obj.update_tag()
    scene.frame_set(scene.frame_current)


def needs_baking(scene: Scene, obj: Object) -> bool:
    """Whether the bake is missing, does not cover the scene's frames, or is out of date.

    It is out of date once the cloth's values, keys or place, or its character's keys, change.
    Scenes that each show a part of one bake can share it.
    """
    cache = _checked_modifier(obj).point_cache
    is_whole = cache.frame_start <= scene.frame_start and scene.frame_end < cache.frame_end
    return not (cache.is_baked and is_whole) or obj.get(RP_BAKED) != _signature(scene, obj)


def character_meshes(character: Object) -> list[Object]:
    return [
        each
        for each in (character, *character.children_recursive)
        if each.type == "MESH" and not each.hide_render and not cloth_modifier(each)
    ]


def _checked_modifier(obj: Object) -> Modifier:
    if (modifier := cloth_modifier(obj)) is None:
        raise UserError(f"{obj.name!r} is neither flying paper nor ribbons.")
    return modifier


@contextmanager
def _stage(scene: Scene, obj: Object) -> Iterator[Scene]:
    stage = bpy.data.scenes.new("Bake")
    stage.render.fps, stage.render.fps_base = scene.render.fps, scene.render.fps_base
    stage.gravity, stage.use_gravity = scene.gravity, scene.use_gravity
    made: list[ID] = [_gusts(stage, obj)]
    try:
        own = [each for each in scene.objects if _acts_on_cloth(each)]
        for each in {obj, *own}:
            stage.collection.objects.link(each)
        for mesh in character_meshes(obj.parent) if obj.parent else ():
            if mesh not in own:
                made += _collider(stage, mesh, obj.get(RP_CLOTH_METRE, 1))
        yield stage
    finally:
        bpy.data.batch_remove([*made, stage])


def _inside(stage: Scene, **members: Any) -> AbstractContextManager[None]:  # noqa: ANN401
    return bpy.context.temp_override(scene=stage, view_layer=stage.view_layers[0], **members)


def _acts_on_cloth(obj: Object) -> bool:
    is_force = obj.field and obj.field.type != "NONE"
    return bool(is_force or any(each.type == "COLLISION" for each in obj.modifiers))


def _gusts(stage: Scene, obj: Object) -> Object:
    with _inside(stage, collection=stage.collection):
        bpy.ops.object.effector_add(type="TURBULENCE", location=(0, 0, 0))
    gusts = stage.collection.objects[0]
    size = obj.get(RP_CLOTH_METRE, 1)
    gusts.field.strength, gusts.field.size = _GUSTS * obj[RP_FLUTTER], 0.7 * size
    gusts.field.flow, gusts.field.noise, gusts.field.seed = 0, 0, 1
    # A turbulence field does not change with time, so it is moved to make gusts.
    drive(gusts, "location", 2, f"frame * {1.2 * size / frame_rate(stage)}")
    return gusts


def _collider(stage: Scene, obj: Object, size: float) -> list[ID]:
    """A copy with few faces and a Collision modifier. Returns the data-blocks that it made."""
    copy = obj.copy()
    copy.hide_viewport = False
    stage.collection.objects.link(copy)
    made: list[ID] = [copy]
    if len(obj.data.polygons) > _COLLIDER_FACES and not obj.data.shape_keys:
        bare = bpy.data.objects.new("Collider", obj.data)
        bare.modifiers.new("Fewer", "DECIMATE").ratio = _COLLIDER_FACES / 2 / len(obj.data.polygons)
        stage.collection.objects.link(bare)
        with _inside(stage):
            graph = bpy.context.evaluated_depsgraph_get()
        copy.data = bpy.data.meshes.new_from_object(
            bare.evaluated_get(graph), preserve_all_data_layers=True, depsgraph=graph
        )
        bpy.data.objects.remove(bare)
        made.append(copy.data)
    for modifier in copy.modifiers:
        modifier.show_viewport &= modifier.type not in {"SUBSURF", "NODES"}
    copy.modifiers.new("Collision", "COLLISION")
    copy.collision.thickness_outer, copy.collision.cloth_friction = 0.004 * size, 0.5
    return made


def _signature(scene: Scene, obj: Object) -> str:
    """A checksum of what the bake depends on."""
    guides = [
        each for each in obj.modifiers if key_of(getattr(each, "node_group", None)) == "whirl"
    ]
    facts: list[object] = [frame_rate(scene), obj[RP_FLUTTER]]
    # Ribbons' own keys act after the simulation, so only their character's count.
    owner = obj if guides else obj.parent
    while owner:
        for curve in (curves := keyed_curves(owner)):
            keys = np.empty(2 * len(curve.keyframe_points), np.float32)
            curve.keyframe_points.foreach_get("co", keys)
            facts.append(zlib.crc32(keys.tobytes()))
        # Add the values that have no keys. Keyed ones depend on the current frame.
        paths = {curve.data_path for curve in curves}
        facts += [getattr(owner, name)[:] for name in _PLACE if name not in paths]
        if owner.pose and not any(path.startswith("pose") for path in paths):
            facts += [bone.matrix_basis for bone in owner.pose.bones]
        if owner is obj and not any(path.startswith("modifiers") for path in paths):
            facts += map(read_inputs, guides)
        owner = owner.parent
    return f"{zlib.crc32(repr(facts).encode()):08x}"
