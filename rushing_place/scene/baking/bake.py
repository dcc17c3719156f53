"""Baking the light of static objects for cel, and clearing it."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene
from numpy.typing import NDArray

from ...blender.names import RP_LIGHT_AS_BAKED, RP_LIGHT_BACK_TILE, RP_LIGHT_MAP, RP_LIGHT_TILE
from ...blender.objects import with_children
from ...errors import UserError
from ..lighting.day import has_day
from ..lighting.lamps import shown_layer_objects
from . import targets
from .atlas import LARGEST_ATLAS, Maps, atlas_side, read_atlas, write_atlas
from .maps import mean_light, prepare, render_maps, rough_light
from .probes import bake_probes, remove_probes
from .stale_maps import fit_maps, note_as_baked
from .still_set import lamps_in, set_objects
from .studio import Studio, studio_of

LARGEST_TILE = 1024
_LEAST_BACK_LIGHT = 0.05
"""Of the light on the fronts. Less is what leaks into a hollow model, whose backs stay live."""


class Outcome(NamedTuple):
    baked: list[Object]
    skipped: list[str]
    """Each object that was left out, with the reason."""


def bake_light(
    scene: Scene,
    objects: Iterable[Object],
    *,
    texel_size: float = 0.05,
    samples: int = 32,
    occlusion_distance: float = 2,
    probes: bool = False,
) -> Outcome:
    """Bake these objects and their children. Other objects keep any maps that they have."""
    shown = shown_layer_objects(scene)
    if not (has_day(scene) or any(any(lamps_in(each)) for each in set_objects(scene))):
        raise UserError("There is no light to bake. Add a time of day or a lamp.")
    scene.view_layers[0].update()
    fit_maps()
    meshes = [each for each in with_children(objects) if each.type == "MESH" and each in shown]
    faults = {each: targets.reason_to_skip(each) for each in meshes}
    faults |= dict.fromkeys(
        targets.instanced_too(scene).intersection(meshes),
        "has instances, which would all get its shadows",
    )
    sizes = {e: targets.tile_size(e, texel_size, LARGEST_TILE) for e in meshes if not faults[e]}
    kept, backs = _maps_without(sizes)
    taken = [*sizes.values(), *(len(maps["Sun"]) for maps in kept.values())]
    atlas_side(taken)
    room = LARGEST_ATLAS**2 - sum(size**2 for size in taken)
    # Fronts come first, since a back with no map is lit live.
    for obj, maps in list(backs.items()):
        if (area := len(maps["Sun"]) ** 2) <= room:
            room -= area
        else:
            del backs[obj]

    # A mesh is laid out afresh unless another object's maps depend on its layout.
    layouts = {e.data: targets.read_uvs(e.data) for e in kept if RP_LIGHT_MAP in e.data.uv_layers}
    fresh = {}
    with studio_of(scene) as studio:
        prepare(studio, samples, occlusion_distance)
        # The smallest user of a mesh needs the widest gaps.
        for item in sorted(sizes, key=sizes.__getitem__):
            size = sizes[item]
            with _standing_in(studio, item) as copy:
                _lay_out(copy, item.data, size, layouts)
                if not targets.keeps_layout(copy, bpy.context.evaluated_depsgraph_get()):
                    faults[item] = "has modifiers that add faces, which must be applied"
                    continue
                fresh[item] = render_maps(studio, size)
                targets.turn_inside_out(copy)
                least = mean_light(fresh[item]) * _LEAST_BACK_LIGHT
                if size**2 <= room and rough_light(studio) > least:
                    backs[item], room = render_maps(studio, size), room - size**2
    skipped = [f"{item.name} {fault}" for item, fault in faults.items() if fault]
    if not fresh:
        raise UserError(f"Nothing was baked: {(skipped or ['select a mesh that renders'])[0]}.")
    for mesh in {item.data for item in fresh}:
        targets.write_uvs(mesh, layouts[mesh])
    write_atlas(kept | fresh, backs)
    for obj in fresh:
        note_as_baked(obj)
    if probes:
        try:
            bake_probes(scene, baked_objects(scene))
        except UserError as error:
            skipped.append(str(error))  # the maps are sound without them
    return Outcome(list(fresh), skipped)


def baked_objects(scene: Scene) -> list[Object]:
    return [each for each in scene.objects if RP_LIGHT_TILE in each and each.library is None]


def clear_baked_light(scene: Scene, objects: Iterable[Object]) -> None:
    """Light these objects live again. The probes go with the scene's last baked object."""
    cleared = [
        each for each in with_children(objects) if RP_LIGHT_TILE in each and each.library is None
    ]
    write_atlas(*_maps_without(cleared))
    for obj in bpy.data.objects:
        if RP_LIGHT_TILE not in obj and obj.library is None:
            obj.pop(RP_LIGHT_AS_BAKED, None)
    in_use = {each.data for each in bpy.data.objects if RP_LIGHT_TILE in each}
    for mesh in {each.data for each in cleared} - in_use:
        if RP_LIGHT_MAP in mesh.uv_layers:
            mesh.uv_layers.remove(mesh.uv_layers[RP_LIGHT_MAP])
    if not baked_objects(scene):
        remove_probes(scene)


def _maps_without(objects: Container[Object]) -> tuple[dict[Object, Maps], dict[Object, Maps]]:
    """Those of the fronts of all other objects, and those of their backs."""
    fronts, backs = (
        {obj: maps for obj, maps in read_atlas(tile).items() if obj not in objects}
        for tile in (RP_LIGHT_TILE, RP_LIGHT_BACK_TILE)
    )
    return fronts, backs


@contextmanager
def _standing_in(studio: Studio, obj: Object) -> Iterator[Object]:
    linked, copy = studio.scene.collection.objects, targets.stand_in(obj)
    linked.unlink(obj)
    linked.link(copy)
    with studio.working_on(copy):
        yield copy
    linked.unlink(copy)
    linked.link(obj)


def _lay_out(copy: Object, mesh: Mesh, size: int, layouts: dict[Mesh, NDArray[np.float32]]) -> None:
    if mesh in layouts:
        targets.write_uvs(copy.data, layouts[mesh])
    else:
        targets.unwrap(copy, size)
        layouts[mesh] = targets.read_uvs(copy.data)
