"""The extra view layer that renders rest positions, at one sample, for the surface anchor."""

import bpy
from bpy.types import LayerCollection, Scene, ViewLayer

from ...blender.names import RP_REST_COARSE, RP_REST_FINE, RP_REST_LAYER, RP_REST_OFFSET
from .rest_material import rest_material


def find_rest_layer(scene: Scene) -> ViewLayer | None:
    return next((layer for layer in scene.view_layers if RP_REST_LAYER in layer), None)


def ensure_rest_layer(scene: Scene, shown: ViewLayer) -> ViewLayer:
    """A layer that sees the same collections as `shown`. Nothing is touched if there is one."""
    layer = find_rest_layer(scene) or _new_layer(scene)
    for each in (shown, layer):
        _ = each.active_layer_collection  # asking makes Blender fill in a new layer's collections
    _mirror(shown.layer_collection, layer.layer_collection)
    ensure_offset(shown)
    return layer


def ensure_offset(layer: ViewLayer) -> None:
    if RP_REST_OFFSET not in layer.aovs:
        layer.aovs.add().name = RP_REST_OFFSET


def remove_rest_layer(scene: Scene, *, keep_offset: bool = False) -> None:
    for layer in scene.view_layers:
        if RP_REST_OFFSET in layer.aovs and not keep_offset:
            layer.aovs.remove(layer.aovs[RP_REST_OFFSET])
    if extra := find_rest_layer(scene):
        material, extra.material_override = extra.material_override, None
        scene.view_layers.remove(extra)
        if material and material.users == 0:
            bpy.data.materials.remove(material)


def _new_layer(scene: Scene) -> ViewLayer:
    layer = scene.view_layers.new("RP Surfaces")
    layer[RP_REST_LAYER] = True
    layer.material_override = rest_material()
    # Both engines put a lone sample in the middle of the pixel, and do not filter it.
    layer.samples = 1
    layer.use_pass_z = True
    layer.use_sky = layer.use_volumes = layer.use_motion_blur = False
    layer.use_freestyle = layer.use_grease_pencil = layer.cycles.use_denoising = False
    for name in (RP_REST_COARSE, RP_REST_FINE):
        layer.aovs.add().name = name
    return layer


def _mirror(theirs: LayerCollection, ours: LayerCollection) -> None:
    for original, copy in zip(theirs.children, ours.children, strict=True):
        for name in ("exclude", "holdout", "indirect_only"):
            if getattr(copy, name) != getattr(original, name):
                setattr(copy, name, getattr(original, name))
        _mirror(original, copy)
