"""The command's options, applied to a scene in memory."""

from collections.abc import Sequence

from bpy.types import Scene

from ..effects.fitting import still_set
from ..effects.look import Look, Step
from ..effects.palettes.choosing import FIT, PaletteChoice, as_requested, palette_index
from ..effects.presets import load_look
from ..errors import UserError, unknown
from ..messages import note
from ..scene.compositing.stack import add_effect
from ..scene.compositing.subject import subject_of
from ..scene.fitting import fit_tones
from ..scene.look import apply_look, change_settings, has_look, read_look
from ..scene.palettes import fit_palette, set_palette
from ..scene.subject import set_subject, target_named
from .checking import camera_remedy
from .output import enable_gpu

ENGINES = {"eevee": "BLENDER_EEVEE", "cycles": "CYCLES"}


def apply_overrides(
    scene: Scene,
    *,
    look: str | None = None,
    settings: list[str] | None = None,
    fit: bool = False,
    palette: PaletteChoice = None,
    subject: list[str] | None = None,
    size: dict[str, int] | None = None,
    engine: str | None = None,
    samples: int | None = None,
    camera: str | None = None,
) -> None:
    if engine:
        scene.render.engine = ENGINES[engine]
    for name, value in (size or {}).items():
        setattr(scene.render, name, value)
    if samples:
        scene.cycles.samples = scene.eevee.taa_render_samples = samples
    _choose_camera(scene, camera)
    if look is not None:
        apply_look(scene, as_requested(load_look(look), palette, settings or []))
    elif palette:
        _add_palette(scene, palette)
    if look is None and settings:
        if not has_look(scene):
            raise UserError("The shot has no look for --set to change. Choose one with --look.")
        change_settings(scene, settings)
    if subject:
        if not has_look(scene):
            raise UserError("The shot has no look to take a --subject. Choose one with --look.")
        set_subject(scene, [target_named(scene, name) for name in subject])
    if fit:
        _fit(scene, settings or [])
    elif look and "subject" in read_look(scene).frame_inputs() and not subject_of(scene):
        note("With no subject, this look draws all of the shot as its set. --fit finds one.")
    if palette == FIT:
        _use_own_device(scene)
        note(f"Fitted the palette {','.join(fit_palette(scene))}")
        change_settings(scene, settings or [])


def _add_palette(scene: Scene, palette: Sequence[str]) -> None:
    if not has_look(scene):
        apply_look(scene, Look.of())
    if palette != FIT:
        set_palette(scene, palette)
    elif palette_index(read_look(scene)) is None:
        add_effect(scene, Step.of("palette"))


def _use_own_device(scene: Scene) -> None:
    if scene.render.engine == "CYCLES" and scene.cycles.device == "GPU":
        enable_gpu()


def _fit(scene: Scene, settings: list[str]) -> None:
    if not has_look(scene):
        raise UserError("The shot has no look for --fit to fit. Choose one with --look.")
    _use_own_device(scene)
    # The settings come before, since the fit aims through the look, and after, so that they win.
    fit = fit_tones(scene)
    change_settings(scene, settings)
    note(str(fit._replace(values=still_set(fit.values, read_look(scene)))))


def _choose_camera(scene: Scene, name: str | None) -> None:
    cameras = {obj.name: obj for obj in scene.objects if obj.type == "CAMERA"}
    if name is None and (scene.camera or any(marker.camera for marker in scene.timeline_markers)):
        return
    if not cameras:
        raise UserError(f"Scene {scene.name!r} has no camera. {camera_remedy()}")
    if name is None and len(cameras) > 1:
        raise UserError(
            f"Scene {scene.name!r} has no active camera. --camera takes: {', '.join(cameras)}."
        )
    if name is not None and name not in cameras:
        raise unknown("camera", name, cameras)
    scene.camera = cameras[name or next(iter(cameras))]
    for marker in scene.timeline_markers:
        marker.camera = None
