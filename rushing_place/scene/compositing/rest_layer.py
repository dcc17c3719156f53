"""The extra view layers that render rest positions, and what other passes miss, at one sample.

The first stops at windows and at the cut-outs that it cannot read. A second sees through them.
"""

import bpy
from bpy.types import Scene, ViewLayer

from ...blender.custom_properties import copy_numbers
from ...blender.names import RP_REST_LAYER, RP_REST_OFFSET
from .layers import collections_in, keep_own_layer, visibilities
from .rest_material import rest_material

_NAMES = ("RP Surfaces", "RP Behind Cut-outs")


def rest_layers(scene: Scene) -> list[ViewLayer]:
    found = (layer for layer in scene.view_layers if RP_REST_LAYER in layer)
    return sorted(found, key=lambda layer: layer[RP_REST_LAYER])


def ensure_rest_layers(scene: Scene, shown: list[ViewLayer], count: int) -> list[ViewLayer]:
    """They see the collections that `shown` do. Nothing is touched that is already so."""
    if RP_REST_LAYER in scene.view_layers[0]:  # Blender takes the first wherever it needs any.
        remove_rest_layers(scene, keep_offset=True)
    found = rest_layers(scene)
    for layer in found[count:]:
        _remove(scene, layer)
    found = found[:count] + [_new_layer(scene, index) for index in range(len(found), count)]
    for layer in found:
        wanted = {"use": True, "material_override": rest_material()}
        for name, value in wanted.items():
            if getattr(layer, name) != value:
                setattr(layer, name, value)
        copy_numbers(shown[0], layer)
        for collection, visibility in zip(collections_in(layer), visibilities(shown), strict=True):
            for name, value in visibility._asdict().items():
                if getattr(collection, name) != value:
                    setattr(collection, name, value)
    return found


def remove_rest_layers(scene: Scene, *, keep_offset: bool = False) -> None:
    for layer in scene.view_layers:
        if RP_REST_OFFSET in layer.aovs and not keep_offset:
            layer.aovs.remove(layer.aovs[RP_REST_OFFSET])
    for layer in rest_layers(scene):
        _remove(scene, layer)


def _remove(scene: Scene, layer: ViewLayer) -> None:
    keep_own_layer(scene)
    material, layer.material_override = layer.material_override, None
    scene.view_layers.remove(layer)
    if material and material.users == 0:
        bpy.data.materials.remove(material)


def _new_layer(scene: Scene, index: int) -> ViewLayer:
    layer = scene.view_layers.new(_NAMES[index])
    layer[RP_REST_LAYER] = index + 1
    # Both engines put a lone sample in the middle of the pixel, and do not filter it.
    layer.samples = 1
    layer.use_pass_z = True
    layer.use_sky = layer.use_volumes = layer.use_motion_blur = False
    layer.use_freestyle = layer.use_grease_pencil = layer.cycles.use_denoising = False
    return layer
