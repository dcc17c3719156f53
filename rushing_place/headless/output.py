"""Make a scene render its camera's picture as one image, on this machine."""

from typing import Any, NamedTuple

import bpy
from bpy.types import Scene

from ..messages import note
from ..scene.film.transparency import has_alpha


class Format(NamedTuple):
    suffix: str
    depth: str


FORMATS = {
    "png": Format(".png", "8"),
    "png16": Format(".png", "16"),
    "tiff": Format(".tif", "16"),
    "exr": Format(".exr", "16"),
}
_OWN = {"PNG": FORMATS["png"], "TIFF": FORMATS["tiff"], "OPEN_EXR": FORMATS["exr"]}


def is_usual(chosen: Format) -> bool:
    """Whether a file's suffix is enough to tell this format from another."""
    return chosen in _OWN.values()


def prepare_output(scene: Scene, format_name: str | None = None) -> Format:
    render, chosen = scene.render, _choose_format(scene, format_name)
    image = render.image_settings
    image.media_type = "IMAGE"
    # The command makes a TIFF from a PNG, which says what colour space it is in.
    image.file_format = "OPEN_EXR" if chosen.suffix == ".exr" else "PNG"
    image.color_mode = "RGBA" if has_alpha(scene) else "RGB"
    image.color_depth, image.exr_codec = chosen.depth, "NONE"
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
    if render.engine == "CYCLES":
        _fit_cycles_to_machine(scene)
    return chosen


def _choose_format(scene: Scene, name: str | None) -> Format:
    image = scene.render.image_settings
    own = _OWN.get(image.file_format)
    if name is None and image.file_format == "OPEN_EXR_MULTILAYER":
        note(
            "The shot is set to multilayer EXR, and the frames are PNG. See --format and --layers."
        )
    return FORMATS[name or "png"] if name or not own else own._replace(depth=image.color_depth)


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
