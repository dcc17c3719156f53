"""Rendering a batch. It opens one file after another, so it needs a Blender of its own."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ...blender.images import image_pixels
from ...blender.originals import changed
from ...blender.output_paths import as_output_path
from ...blender.scratch import scratch_data
from ...effects.look import Look
from ...errors import UserError, cause_of
from ...files import is_one_of, writing
from ...messages import send
from ...truncation import check_png
from ..fitting import fit_tones
from ..look import apply_look, change_settings
from .batch import Subject
from .far_models import bring_near, is_far
from .finishing import Pixels, backdrop, hardened, laid_over, png_of
from .icon_files import check_replaceable, write_icon
from .marks import contour_of, icon_look, is_inked
from .models import Model, open_model
from .shading import blend_glass
from .studio import new_studio, stage, widen
from .style import Style
from .survey import Survey, survey
from .undrawn import undrawn_parts

_WIDENINGS = (1.25, 1.5, 2)


def render_icons(
    jobs: list[tuple[dict[str, Any], str]], style: dict[str, Any], replace: bool
) -> None:
    """Takes a `Batch.request`, and sends what `Batch.receive` takes."""
    chosen = Style(**style)
    look, behind = icon_look(chosen), backdrop(chosen)
    for subject, target in jobs:
        send("began")
        try:
            model = open_model(Subject(**subject))
            _refuse_texture(Path(target))
            if not replace:
                check_replaceable(Path(target))
            if not (look and contour_of(look, chosen.height)):  # Inside a contour all is opaque.
                blend_glass()
            with tempfile.TemporaryDirectory() as folder, scratch_data():
                pixels = _picture(model, chosen, look, Path(folder))
                write_icon(png_of(laid_over(pixels, behind), Path(folder)), Path(target))
        except UserError as error:
            send("failed", text=str(error))
        except Exception as error:  # Whatever one model does, the rest must finish.
            send("failed", text=f"it did not render ({cause_of(error)}).")
        else:
            send("written")


def _refuse_texture(target: Path) -> None:
    """Of the open file, whose model often has its texture beside it under the same name."""
    read = (Path(bpy.path.abspath(each.filepath, library=each.library)) for each in bpy.data.images)
    if is_one_of(target, read):
        raise UserError(
            f"{target.name} is one of its textures, and is kept. Choose another folder."
        )


def _picture(model: Model, style: Style, look: Look | None, folder: Path) -> Pixels:
    scene = new_studio(model, style)
    # The next icon may be of the same file, so the model is put back as it was.
    with (
        bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0]),
        ExitStack() as undo,
    ):
        for part in undrawn_parts(model.objects):
            undo.enter_context(changed(part, hide_render=True))
        found = survey(scene)
        if is_far(found.points):
            bring_near(undo, model.objects, found.points[0])
            found = survey(scene)
        _set_up(scene, found, style, look)
        pixels = _render(scene, folder)
        # Fur and displacement reach further than any vertex says.
        for factor in _WIDENINGS:
            if _is_cut_off(pixels, style):
                widen(scene.camera.data, factor)
                pixels = _render(scene, folder)
    if look and (contour := contour_of(look, style.height)):
        pixels = hardened(pixels, contour)
    if not pixels[..., 3].any():
        raise UserError("nothing of it shows from this angle.")
    return pixels


def _set_up(scene: Scene, found: Survey, style: Style, look: Look | None) -> None:
    if not len(found.points):
        raise UserError("it has no surface that renders.")
    if found.missing_images:
        names = ", ".join(sorted(found.missing_images))
        raise UserError(f"it has missing or damaged textures: {names}.")
    is_eevee = style.engine == "eevee" or (style.engine == "auto" and found.needs_eevee)
    scene.render.engine = "BLENDER_EEVEE" if is_eevee else "CYCLES"
    stage(scene, found.points, style)
    if look:
        apply_look(scene, look)
        if style.fit and is_inked(look):
            fit_tones(scene)
            change_settings(scene, style.settings)


def _render(scene: Scene, folder: Path) -> Pixels:
    path = folder / "render.png"
    scene.render.filepath = as_output_path(path)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    with writing(path):
        check_png(path)
    return image_pixels(path)


def _is_cut_off(pixels: Pixels, style: Style) -> bool:
    has_margin = min(style.width, style.height) * style.margin / 100 >= 2
    alpha = pixels[..., 3]
    return has_margin and max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) > 0.25
