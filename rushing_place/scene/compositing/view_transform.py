"""Keeping the scene's own colour management neutral under a look, so that nothing follows it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from bpy.types import Scene

from ...blender import keyframes, originals
from ...blender.colour_spaces import DISPLAYS, PLAIN_VIEWS, check_colour_spaces, use_plain_view
from ...blender.keyframes import Channel
from ...blender.names import RP_MUTED
from ...blender.originals import LOOK, Setting
from ...errors import UserError
from .tone import CONTRAST, DISPLAY, VIEW, View, copy_override, probe_scene

_OUTPUT_COLOUR = "render.image_settings.color_management"
_ANIMATED = ("view_settings.exposure", "view_settings.gamma")
_NEUTRAL: dict[str, Setting] = {
    "view_settings.exposure": 0.0,
    "view_settings.gamma": 1.0,
    "view_settings.use_curve_mapping": False,
    "view_settings.use_white_balance": False,
    _OUTPUT_COLOUR: "FOLLOW_SCENE",
    "render.dither_intensity": 0.0,
    "render.use_compositing": True,
}
# Graphics cards round differently, and a farm may have none. Ink stays exact on either.
_STEADY = {"render.compositor_device": "CPU", "render.compositor_precision": "FULL"}
_PANEL_NAMES = {
    VIEW: "View Transform",
    "render.dither_intensity": "Output Dither",
    _OUTPUT_COLOUR: "Output Colour Override",
}


def check_movable(scene: Scene) -> None:
    """Raise now, while nothing has changed, if the move would fail."""
    curves = [curve for path in _ANIMATED for curve in Channel(scene, path).live_curves()]
    if any(curve.id_data.library for curve in curves):
        raise UserError("The scene's exposure is animated by a linked action. Make it local first.")
    _plain_view()
    check_colour_spaces()


def neutralise(scene: Scene) -> None:
    plain = _plain_view()
    view = {DISPLAY: plain.display, VIEW: plain.transform, CONTRAST: "None"}
    originals.hold(scene, LOOK, view | _NEUTRAL | _STEADY)
    originals.note_if(scene, VIEW, plain.transform)
    for path in _ANIMATED:
        if Channel(scene, path).live_curves():
            keyframes.unshare_actions(scene)
            scene[RP_MUTED] = [*scene.get(RP_MUTED, ()), path]
        for curve in Channel(scene, path).live_curves():
            curve.mute = True


def restore(scene: Scene) -> None:
    for path in list(scene.get(RP_MUTED, ())):
        keyframes.unshare_actions(scene)
        for curve in keyframes.all_curves(scene, path):
            curve.mute = False
    scene.pop(RP_MUTED, None)
    with _keeping_output_override(scene):
        originals.release(scene, LOOK)


def had_output_override(scene: Scene) -> bool:
    return originals.original(scene, _OUTPUT_COLOUR) == "OVERRIDE"


@contextmanager
def _keeping_output_override(scene: Scene) -> Iterator[None]:
    """Turning it on again makes Blender fill it with the scene's own settings."""
    if not had_output_override(scene):
        yield
        return
    with probe_scene() as probe:
        output, kept = scene.render.image_settings, probe.render.image_settings
        kept.color_management = "OVERRIDE"
        copy_override(output, kept)
        yield
        copy_override(kept, output)


def changed_settings(scene: Scene) -> list[str]:
    """Those that would alter the look's ink, named as in Blender's panels."""

    def name(path: str) -> str:
        owner, _, member = path.rpartition(".")
        return _PANEL_NAMES.get(path) or scene.path_resolve(owner).bl_rna.properties[member].name

    # A panel asks while it draws, when no probe can be made.
    allowed = {DISPLAY: DISPLAYS, VIEW: PLAIN_VIEWS, CONTRAST: ("None",)}
    return [
        name(path)
        for path, values in (allowed | {path: (each,) for path, each in _NEUTRAL.items()}).items()
        if scene.path_resolve(path) not in values
        or (path in _ANIMATED and Channel(scene, path).live_curves())
    ]


@cache
def _plain_view() -> View:
    with probe_scene() as probe:
        use_plain_view(probe)
        return View.of(probe)
