"""A hidden scene that renders a blurred Cycles shot once more, sharp, for its passes.

Cycles takes each pixel's depth and position at one random point of the lens and one random moment,
which makes false lines and scatters marks. This scene has the shot as its background, so it sees
every change to it, through a pinhole and with no motion blur.
"""

from collections.abc import Iterator

import bpy
from bpy.types import Collection, LayerCollection, Scene, bpy_struct

from ...blender import originals
from ...blender.custom_properties import copy_numbers, follow_numbers, unfollowed_numbers
from ...blender.keyframes import all_curves
from ...blender.layer_collections import root_of
from ...blender.names import RP_SHARP_SCENE
from .layers import Visibility, collections_in, picture_layers, shown_layer, visibilities, within
from .pinhole import add_pinhole
from .rest_layer import remove_rest_layers

# What decides where surfaces are, and what drivers commonly read of the scene being rendered.
_SCENE_SETTINGS = {
    "render": "fps fps_base frame_map_old frame_map_new resolution_x resolution_y "
    "resolution_percentage pixel_aspect_x pixel_aspect_y film_transparent use_simplify "
    "simplify_subdivision_render simplify_child_particles_render",
    "cycles": "device shading_system transparent_max_bounces texture_limit_render dicing_rate "
    "dicing_camera max_subdivisions offscreen_dicing_scale use_camera_cull camera_cull_margin "
    "use_distance_cull distance_cull_margin min_transparent_bounces",
    "cycles_curves": "shape subdivisions",
}
_LAYER_SETTINGS = "material_override pass_alpha_threshold use_solid use_strand use_grease_pencil"


def is_blurred(scene: Scene) -> bool:
    """Whether Cycles may blur any frame, through any camera that the shot cuts to."""
    if scene.render.engine != "CYCLES":
        return False
    cameras = {scene.camera, *(marker.camera for marker in scene.timeline_markers)}
    lenses = [camera.data for camera in cameras if camera and camera.type == "CAMERA"]
    switches = [(scene, "render.use_motion_blur"), *((lens, "dof.use_dof") for lens in lenses)]
    return any(owner.path_resolve(path) or all_curves(owner, path) for owner, path in switches)


def sharp_samples(scene: Scene) -> int:
    """Enough to place edges within pixels and get past soft cards. Depth alone needs only one."""
    return min(scene.cycles.samples, 8)


def sample_edges(sharp: Scene) -> None:
    originals.set_by_path(sharp.view_layers[0], "samples", sharp_samples(sharp.background_set))


def find_sharp_scene(scene: Scene) -> Scene | None:
    return next((each for each in _sharp_scenes() if each.background_set == scene), None)


def is_in_step(scene: Scene) -> bool:
    """Whether the scene has a sharp scene exactly if it is blurred, and that one is up to date."""
    if (sharp := find_sharp_scene(scene)) is None:
        return not is_blurred(scene)
    is_whole = _has_collections(scene, sharp) and not unfollowed_numbers(scene, sharp)
    return is_blurred(scene) and is_whole and not any(_changes(scene, sharp))


def ensure_sharp_scene(scene: Scene) -> Scene:
    """Its first layer sees what the picture does. Nothing is touched that is already so."""
    sharp = find_sharp_scene(scene) or _new_scene(scene)
    if not _has_collections(scene, sharp):
        linked = sharp.collection.children
        for collection in linked[:]:
            linked.unlink(collection)
        for collection in _exceptions(scene):
            linked.link(collection)
    for owner, name, value in _changes(scene, sharp):
        setattr(owner, name, value)
    follow_numbers(scene, sharp)
    copy_numbers(shown_layer(scene), sharp.view_layers[0])
    return sharp


def remove_sharp_scene(scene: Scene | None) -> None:
    """Those of scenes that have been deleted go too."""
    for sharp in [each for each in _sharp_scenes() if each.background_set in (scene, None)]:
        remove_rest_layers(sharp)
        objects = sharp.collection.objects[:]
        bpy.data.batch_remove([sharp, *objects, *(each.data for each in objects if each.data)])


def _sharp_scenes() -> list[Scene]:
    return [each for each in bpy.data.scenes if each.get(RP_SHARP_SCENE) and each.library is None]


def _new_scene(scene: Scene) -> Scene:
    sharp = bpy.data.scenes.new(".RP Sharp Passes")
    sharp[RP_SHARP_SCENE], sharp.background_set = True, scene
    add_pinhole(sharp, scene)
    sharp.render.engine, sharp.render.use_motion_blur = "CYCLES", False
    sharp.cycles.samples, sharp.cycles.max_bounces = 1, 0
    sharp.cycles.use_denoising = sharp.cycles.use_light_tree = False
    layer = sharp.view_layers[0]
    layer.name, layer.use_volumes = "Sharp", False
    return sharp


def _changes(scene: Scene, sharp: Scene) -> Iterator[tuple[bpy_struct, str, object]]:
    """Each setting of the sharp scene that is wrong, with its right value."""
    layer = sharp.view_layers[0]
    copied = [(scene, sharp, "frame_start frame_end"), (shown_layer(scene), layer, _LAYER_SETTINGS)]
    copied += [(getattr(scene, k), getattr(sharp, k), v) for k, v in _SCENE_SETTINGS.items()]
    wanted = [
        (ours, n, getattr(theirs, n)) for theirs, ours, names in copied for n in names.split()
    ]
    for pairs, top in zip(_exceptions(scene).values(), root_of(layer).children, strict=True):
        for (shown, first), ours in zip(pairs, within(top), strict=True):
            # What the background has cannot be excluded, only hidden from the camera.
            wanted.append((ours, "exclude", shown.exclude and first.exclude))
            wanted.append((ours, "indirect_only", shown.exclude or shown.indirect_only))
            wanted.append((ours, "holdout", shown.holdout))
    return (each for each in wanted if getattr(each[0], each[1]) != each[2])


def _exceptions(scene: Scene) -> dict[Collection, list[tuple[Visibility, LayerCollection]]]:
    """The top collections that a background gets wrong, and which are therefore linked as well.

    A background has the first layer's objects, and knows nothing of holdouts or indirect light.
    With each comes all that it holds, as the picture has it and as the first layer does.
    """
    first = next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0])
    shown = visibilities([each.layer for each in picture_layers(scene)])
    seen, found = dict(zip(collections_in(first), shown, strict=True)), {}
    for top in root_of(first).children:
        pairs = [(seen[each], each) for each in within(top)]
        if any(a.holdout or a.indirect_only or a.exclude != b.exclude for a, b in pairs):
            found[top.collection] = pairs
    return found


def _has_collections(scene: Scene, sharp: Scene) -> bool:
    return list(_exceptions(scene)) == sharp.collection.children[:]
