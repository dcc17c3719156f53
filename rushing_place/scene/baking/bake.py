"""Baking the light of static objects for cel, and clearing it."""

from collections.abc import Iterable
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Mesh, Object, Scene
from numpy.typing import NDArray

from ...blender.names import RP_LIGHT_AS_BAKED, RP_LIGHT_MAP, RP_LIGHT_TILE
from ...blender.objects import with_children
from ...errors import UserError
from ..lighting.day import has_day
from ..lighting.lamps import rendered_objects
from . import targets
from .atlas import Maps, atlas_side, read_atlas, write_atlas
from .maps import prepare, render_maps
from .probes import bake_probes, remove_probes
from .stale_maps import fit_maps, note_as_baked
from .studio import Studio, studio_of

LARGEST_TILE = 1024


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
    shown = rendered_objects(scene)
    if not (has_day(scene) or any(each.type == "LIGHT" for each in shown)):
        raise UserError("There is no light to bake. Add a time of day or a lamp.")
    scene.view_layers[0].update()
    fit_maps()
    meshes = [each for each in with_children(objects) if each.type == "MESH" and each in shown]
    faults = {each: targets.reason_to_skip(each) for each in meshes}
    sizes = {e: targets.tile_size(e, texel_size, LARGEST_TILE) for e in meshes if not faults[e]}
    kept = {item: maps for item, maps in read_atlas().items() if item not in sizes}
    atlas_side([*sizes.values(), *(len(maps["Sun"]) for maps in kept.values())])

    # A mesh is laid out afresh unless another object's maps depend on its layout.
    layouts = {e.data: targets.read_uvs(e.data) for e in kept if RP_LIGHT_MAP in e.data.uv_layers}
    fresh = {}
    with studio_of(scene) as studio:
        prepare(studio, samples, occlusion_distance)
        # The smallest user of a mesh needs the widest gaps.
        for item in sorted(sizes, key=sizes.__getitem__):
            if maps := _bake_one(studio, item, sizes[item], layouts):
                fresh[item] = maps
            else:
                faults[item] = "has modifiers that add faces, which must be applied"
    skipped = [f"{item.name} {fault}" for item, fault in faults.items() if fault]
    if not fresh:
        raise UserError(f"Nothing was baked: {(skipped or ['select a mesh that renders'])[0]}.")
    for mesh in {item.data for item in fresh}:
        targets.write_uvs(mesh, layouts[mesh])
    write_atlas(kept | fresh)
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
    write_atlas({item: maps for item, maps in read_atlas().items() if item not in cleared})
    for obj in bpy.data.objects:
        if RP_LIGHT_TILE not in obj and obj.library is None:
            obj.pop(RP_LIGHT_AS_BAKED, None)
    in_use = {each.data for each in bpy.data.objects if RP_LIGHT_TILE in each}
    for mesh in {each.data for each in cleared} - in_use:
        if RP_LIGHT_MAP in mesh.uv_layers:
            mesh.uv_layers.remove(mesh.uv_layers[RP_LIGHT_MAP])
    if not baked_objects(scene):
        remove_probes(scene)


def _bake_one(
    studio: Studio, obj: Object, size: int, layouts: dict[Mesh, NDArray[np.float32]]
) -> Maps | None:
    linked, copy = studio.scene.collection.objects, targets.stand_in(obj)
    linked.unlink(obj)
    linked.link(copy)
    with studio.working_on(copy):
        if obj.data in layouts:
            targets.write_uvs(copy.data, layouts[obj.data])
        else:
            targets.unwrap(copy, size)
            layouts[obj.data] = targets.read_uvs(copy.data)
        is_sound = targets.keeps_layout(copy, bpy.context.evaluated_depsgraph_get())
        maps = render_maps(studio, size) if is_sound else None
    linked.unlink(copy)
    linked.link(obj)
    return maps
