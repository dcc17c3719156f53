"""Moving the scene's colour management to the head of a look, so that nothing follows it."""

from typing import Any

import bpy

from ..backends.compositor.sheet import Sheet
from ..errors import UserError
from . import keyframes, originals
from .library import library_group

_MUTED = "rp_muted"
_ANIMATED = ("view_settings.exposure", "view_settings.gamma")
_NEUTRAL = {
    "display_settings.display_device": "sRGB",
    "view_settings.view_transform": "Standard",
    "view_settings.look": "None",
    "view_settings.exposure": 0.0,
    "view_settings.gamma": 1.0,
    "view_settings.use_curve_mapping": False,
    "view_settings.use_white_balance": False,
    "render.image_settings.color_management": "FOLLOW_SCENE",
    "render.dither_intensity": 0.0,
    "render.use_compositing": True,
}
# Graphics cards round differently, and a farm may have none. Ink stays exact on either.
_STEADY = {"render.compositor_device": "CPU", "render.compositor_precision": "FULL"}
_PANEL_NAMES = {
    "view_settings.view_transform": "View Transform",
    "render.dither_intensity": "Output Dither",
    "render.image_settings.color_management": "Output Colour Override",
}


def check_movable(scene: Any) -> None:
    """Raise now, while nothing has changed, if the move would fail."""
    if any(curve.id_data.library for path in _ANIMATED for curve in _live_curves(scene, path)):
        raise UserError("The scene's exposure is animated by a linked action. Make it local first.")
    probe: Any = bpy.data.scenes.new("Probe")
    try:
        probe.display_settings.display_device = "sRGB"
        probe.view_settings.view_transform = "Standard"
    except TypeError:
        message = "Looks need the sRGB display and Standard view, which this OCIO config lacks."
        raise UserError(message) from None
    finally:
        bpy.data.scenes.remove(probe)


def head_nodes(sheet: Sheet, scene: Any) -> list[Any]:
    """Nodes that, in this order, do what the scene's colour management does."""
    view = scene.view_settings
    nodes = []
    if view.use_curve_mapping:
        nodes.append(_curves(sheet, view.curve_mapping))
    if view.use_white_balance:
        nodes.append(_white_balance(sheet, scene))

    exposure = sheet.add("CompositorNodeGroup", node_tree=library_group("exposure"))
    exposure.name = exposure.label = "Exposure"
    _take_over(scene, "view_settings.exposure", exposure.inputs["Exposure"])
    display = sheet.add("CompositorNodeConvertToDisplay", label="View Transform", width=200)
    display.display_settings.display_device = scene.display_settings.display_device
    display.view_settings.view_transform = view.view_transform
    display.view_settings.look = view.look
    nodes += [exposure, display]

    if view.gamma != 1 or _live_curves(scene, "view_settings.gamma"):
        inverse = sheet.add("ShaderNodeMath", {0: 1}, operation="DIVIDE", label="View Gamma")
        _take_over(scene, "view_settings.gamma", inverse.inputs[1])
        nodes.append(sheet.add("ShaderNodeGamma", {"Gamma": inverse.outputs[0]}))
    return nodes


def neutralise(scene: Any) -> None:
    # Changing the display or view resets what follows it, so all are noted first.
    for path in _NEUTRAL:
        originals.remember(scene, path)
    originals.note_if(scene, "view_settings.view_transform", "Standard")
    for path, value in (_NEUTRAL | _STEADY).items():
        originals.override(scene, path, value)
    for path in _ANIMATED:
        for curve in _live_curves(scene, path):
            curve.mute = True
            scene[_MUTED] = [*scene.get(_MUTED, ()), path]


def disturbances(scene: Any) -> list[str]:
    """The settings changed under a look that would alter its ink, named as in Blender's panels."""

    def name(path: str) -> str:
        owner, _, member = path.rpartition(".")
        return _PANEL_NAMES.get(path) or scene.path_resolve(owner).bl_rna.properties[member].name

    return [
        name(path)
        for path, neutral in _NEUTRAL.items()
        if scene.path_resolve(path) != neutral or (path in _ANIMATED and _live_curves(scene, path))
    ]


def unmute(scene: Any) -> None:
    for path in list(scene.get(_MUTED, ())):
        for curve in keyframes.all_curves(scene, path):
            curve.mute = False
    scene.pop(_MUTED, None)


def _live_curves(scene: Any, path: str) -> list[Any]:
    return [curve for curve in keyframes.all_curves(scene, path) if not curve.mute]


def _take_over(scene: Any, path: str, socket: Any) -> None:
    socket.default_value = scene.path_resolve(path)
    live = _live_curves(scene, path)
    if any(curve in live for curve in keyframes.strip_curves(scene, path)):
        _bake(scene, path, socket)
        return
    for curve in live:
        (keyframes.copy_driver if curve.driver else keyframes.copy_curve)(curve, socket)


def _bake(scene: Any, path: str, socket: Any) -> None:
    """NLA strips blend and stretch, so only their result can be copied."""
    current = scene.frame_current
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        socket.default_value = scene.path_resolve(path)
        socket.keyframe_insert("default_value", frame=frame)
    scene.frame_set(current)


def _white_balance(sheet: Sheet, scene: Any) -> Any:
    balance = sheet.add(
        "CompositorNodeColorBalance", {"Type": "White Point"}, label="White Balance"
    )
    sockets = {socket.identifier: socket for socket in balance.inputs}
    for name in ("temperature", "tint"):
        _take_over(scene, f"view_settings.white_balance_{name}", sockets[f"Input {name.title()}"])
    balance.output_whitepoint = (1, 1, 1)
    return balance


def _curves(sheet: Sheet, mapping: Any) -> Any:
    levels = {"Black Level": mapping.black_level[:], "White Level": mapping.white_level[:]}
    made = sheet.add("CompositorNodeCurveRGB", levels, label="View Curves")
    for name in (
        "tone",
        "extend",
        "use_clip",
        "clip_min_x",
        "clip_min_y",
        "clip_max_x",
        "clip_max_y",
    ):
        setattr(made.mapping, name, getattr(mapping, name))
    for source, target in zip(mapping.curves, made.mapping.curves, strict=True):
        for _ in source.points[2:]:
            target.points.new(0.5, 0.5)
        for original, copy in zip(source.points, target.points, strict=True):
            copy.location, copy.handle_type = original.location, original.handle_type
    made.mapping.update()
    return made
