"""Make a scene render its camera's picture as one PNG, on this machine, and write nothing else."""

from typing import Any

import bpy
from bpy.types import Scene

from ..messages import note


def prepare_output(scene: Scene) -> None:
    render = scene.render
    image = render.image_settings
    image.media_type = "IMAGE"
    image.file_format = "PNG"
    image.color_mode = "RGBA" if render.film_transparent else "RGB"
    image.color_depth = "8"
    # An override would alter colours after the look.
    image.color_management = "FOLLOW_SCENE"
    render.save_output = True
    render.use_render_cache = False

    editor = scene.sequence_editor
    has_pictures = editor and any(strip.type != "SOUND" for strip in editor.strips)
    if render.use_sequencer and has_pictures:
        note("The sequencer's strips are left out: this renders the camera's picture.")
    if render.use_stamp:
        note("Metadata is not burnt into the frames.")
    if render.use_multiview:
        note("Stereoscopy is off: this renders one view.")
    render.use_sequencer = render.use_stamp = render.use_multiview = False
    _remove_file_outputs()
    if render.engine == "CYCLES":
        _fit_cycles_to_machine(scene)


def _remove_file_outputs() -> None:
    """These write wherever the file says, perhaps over finished work."""
    found = False
    for tree in bpy.data.node_groups:
        for node in [node for node in tree.nodes if node.type == "OUTPUT_FILE"]:
            found = found or not node.mute
            # Not muted, since a keyframe could undo that.
            tree.nodes.remove(node)
    if found:
        note("File Output nodes are skipped: only the frames are written.")


def _fit_cycles_to_machine(scene: Scene) -> None:
    import _cycles  # type: ignore[import-not-found]

    cycles = scene.cycles
    if cycles.use_denoising and not _cycles.with_openimagedenoise:
        cycles.use_denoising = False
        note("This Blender was built without a denoiser, so the frames are not denoised.")
    if cycles.device == "GPU" and not enable_gpu():
        note("Cycles found no GPU, and renders on the CPU.")


def enable_gpu() -> bool:
    """The private profile lacks the user's choice of device, so take the best there is."""
    # Cycles registers their class at run time, so the stubs lack it.
    preferences: Any = bpy.context.preferences.addons["cycles"].preferences
    built = [kind for kind, *_ in preferences.get_device_types(bpy.context)]
    for kind in ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI"):
        if kind in built and any(d.type == kind for d in preferences.get_devices_for_type(kind)):
            preferences.compute_device_type = kind
            return True
    return False
