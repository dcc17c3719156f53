"""Bakes that no longer fit the shot. Blender plays them all the same, and says nothing."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import ID, Modifier, Object, Scene
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

from ...blender.names import RP_LIGHT_TILE
from ...blender.originals import keeping_frame
from ...blender.scratch import scratch_data
from ..cloth.baking import cloth_modifier, needs_baking
from .as_rendered import as_rendered, other_points_causes
from .simulations import Fluid, Physics, Simulation, Zone, simulations_in

_TRIED = 4
"""Frames that are simulated again. Machines round differently, and that grows with each frame."""
_TOLERANCE = 0.02
"""Of the distance that the bake moves in that time."""


class Stale(NamedTuple):
    subject: str
    text: str


def stale_bakes(scene: Scene, blocks: Collection[ID], *, simulates: bool) -> Iterator[Stale]:
    """If it `simulates`, it also tries the first frames of cloth and soft bodies again."""
    baked = [(each, _why_stale(scene, each)) for each in simulations_in(blocks) if each.is_baked()]
    others = (each.mesh_modifier for each, why in baked if not (why or _is_our_cloth(each)))
    unfit = _why_unfit(scene, list(filter(None, others)), blocks, simulates)
    for each, why in baked:
        if why := unfit.get(each.mesh_modifier, why) if each.mesh_modifier else why:
            name = each.owner.name
            yield Stale(f"{name}: {each.kind.lower()}", f"{each.kind} of {name!r}: {why}.")
    for obj in sorted(blocks, key=lambda block: block.name_full):
        # `baking.stale_maps` makes the side of its tile negative.
        if isinstance(obj, Object) and obj.get(RP_LIGHT_TILE, (0, 0, 0))[2] < 0:
            text = (
                f"Baked light of {obj.name!r}: it was changed or instanced since, and is lit live."
            )
            yield Stale(f"{obj.name}: light", text)


def _is_our_cloth(simulation: Simulation) -> bool:
    owner = simulation.owner
    return isinstance(owner, Object) and simulation.kind == "Cloth" and bool(cloth_modifier(owner))


def _why_stale(scene: Scene, simulation: Simulation) -> str:
    owner, frames = simulation.owner, _baked_frames(simulation)
    if isinstance(owner, Object) and _is_our_cloth(simulation):
        return "its bake is older than its values, keys or frames" * needs_baking(scene, owner)
    if not frames:
        return ""
    step, first, last = getattr(simulation.settings, "frame_step", 1), min(frames), max(frames)
    shown = range(max(first, scene.frame_start), min(last, scene.frame_end) + 1)
    # Particles write no file for a frame on which none is alive.
    gaps = [each for each in shown if each not in frames and simulation.kind != "Particles"]
    if gaps and step == 1:
        return f"its bake lacks frame {gaps[0]}" + f" and {len(gaps) - 1} more" * (len(gaps) > 1)
    if last < _last_needed(scene, simulation) and _is_in_view(scene, owner, last):
        ends = f"its bake ends at frame {last}, and the shot at {scene.frame_end}"
        is_cache = isinstance(simulation, Physics | Fluid) and simulation.kind != "Particles"
        return f"{ends}. Check the End frame of its cache" if is_cache else ends
    return ""


def _why_unfit(
    scene: Scene, modifiers: list[Modifier], blocks: Collection[ID], simulates: bool
) -> dict[Modifier, str]:
    """The user may have baked in the viewport's state, which is as good if the vertices agree."""
    causes = other_points_causes(scene, modifiers)
    doubted = [each for each in modifiers if each in causes or (simulates and _can_try(each))]
    if not doubted:
        return {}
    with as_rendered(scene, blocks):
        doubted = [each for each in doubted if not _can_try(each) or _moves_otherwise(scene, each)]
    found = {}
    for each in doubted:
        if each in causes:
            found[each] = (
                "it has other vertices in renders than in the viewport, "
                f"because of {causes[each]}, and a bake fits only one. Make both the same"
            )
        elif _runs_in_viewport(each) and _moves_otherwise(scene, each):
            found[each] = "its bake is older than its settings or its mesh"
    return found


def _runs_in_viewport(modifier: Modifier) -> bool:
    obj = modifier.id_data
    is_evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).is_evaluated
    return is_evaluated and modifier.show_viewport and not obj.hide_viewport


def _last_needed(scene: Scene, simulation: Simulation) -> float:
    """Particles need no bake once the last has died."""
    if simulation.kind != "Particles" or not isinstance(simulation.owner, Object):
        return scene.frame_end
    systems = simulation.owner.particle_systems
    settings = next(each for each in systems if each.point_cache == simulation.settings).settings
    return min(scene.frame_end, settings.frame_end + settings.lifetime)


def _baked_frames(simulation: Simulation) -> set[int]:
    """Empty if there is no telling."""
    files, settings = simulation.files(), simulation.settings
    if isinstance(simulation, Zone):
        is_still = settings.node.bl_idname == "GeometryNodeBake" and settings.bake_mode == "STILL"
        names = [path.stem for path in files if path.suffix == ".json" and not is_still]
        return {int(found[0]) for name in names if (found := re.match(r"\d+", name))}
    if isinstance(simulation, Fluid):
        names = [path.stem for path in files if path.parent.name == "data"]
        numbers = (re.search(r"_(\d+)$", name) for name in names)
        return {int(found[1]) + settings.cache_frame_offset for found in numbers if found}
    if files and simulation.kind != "Particles":
        numbers = (re.search(r"_(\d{6})(_\d+)?$", path.stem) for path in files)
        return {int(found[1]) for found in numbers if found} - {0}
    return set(range(settings.frame_start, settings.frame_end + 1))


def _is_in_view(scene: Scene, owner: Object | Scene, frame: int) -> bool:
    """A simulation that has left the picture may end when it likes."""
    if isinstance(owner, Object) and owner.particle_systems:
        return True
    bodies = [owner] if isinstance(owner, Object) else owner.rigidbody_world.collection.all_objects
    with keeping_frame(scene):
        scene.frame_set(frame)
        graph = bpy.context.evaluated_depsgraph_get()
        for body in (each.evaluated_get(graph) for each in bodies if scene.camera):
            corners = (body.matrix_world @ Vector(each) for each in body.bound_box)
            seen = np.array([world_to_camera_view(scene, scene.camera, at) for at in corners])
            low, high = seen.min(axis=0), seen.max(axis=0)
            if high[2] > 0 and (low[2] < 0 or ((low[:2] < 1) & (high[:2] > 0)).all()):
                return True
    return False


def _can_try(modifier: Modifier) -> bool:
    """The copy of a bake on disk could write over that bake, and a collider would meet its copy."""
    obj, cache = modifier.id_data, modifier.point_cache
    if cache.use_disk_cache or cache.use_external or obj.library or obj.particle_systems:
        return False
    is_collider = any(each.type == "COLLISION" for each in obj.modifiers)
    return obj.type == "MESH" and not is_collider and obj in bpy.context.view_layer.objects.values()


def _moves_otherwise(scene: Scene, modifier: Modifier) -> bool:
    """Blender does not record what a bake was made from, so a copy with none is run beside it."""
    obj, cache = modifier.id_data, modifier.point_cache
    with keeping_frame(scene), scratch_data():
        scene.collection.objects.link(twin := obj.copy())
        _free(twin.modifiers[modifier.name])
        frames = range(cache.frame_start, min(cache.frame_start + _TRIED, cache.frame_end) + 1)
        baked, fresh = zip(*(_points(scene, frame, obj, twin) for frame in frames), strict=True)
    if len({each.shape for each in (*baked, *fresh)}) > 1:
        return baked[-1].shape != fresh[-1].shape
    moved = np.abs(baked[-1] - baked[0]).max(initial=0)
    return bool(np.abs(np.subtract(baked, fresh)).max(initial=0) > moved * _TOLERANCE + 1e-5)


def _free(modifier: Modifier) -> None:
    with bpy.context.temp_override(point_cache=modifier.point_cache):
        bpy.ops.ptcache.free_bake()


def _points(scene: Scene, frame: int, *objects: Object) -> list[np.ndarray]:
    scene.frame_set(frame)
    graph, found = bpy.context.evaluated_depsgraph_get(), []
    for obj in objects:
        vertices = obj.evaluated_get(graph).data.vertices
        found.append(np.empty(3 * len(vertices), np.float32))
        vertices.foreach_get("co", found[-1])
    return found
