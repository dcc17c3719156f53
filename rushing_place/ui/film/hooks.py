"""What the Film panel keeps: which videos Render Film ends in, and the last check's findings."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty
from bpy.types import ID, Action, FCurve, Scene

from ...blender.keyframes import slot_curves
from ...blender.names import RP_LAYERS, RP_MASTER, RP_PRORES, RP_VIDEO, STEP_MODIFIER
from ...blender.originals import held_paths
from ..common.handlers import Handlers
from ..common.panel import redraw_sidebars
from ..common.upkeep import AFTER_LOADING, AFTER_UNDO, Upkeep

if TYPE_CHECKING:
    from ...scene.film.check import Problem


# These hold light or film density, which the scene's view transform has not yet been applied to.
_NOT_AS_SHOWN = {"OPEN_EXR", "OPEN_EXR_MULTILAYER", "HDR", "CINEON", "DPX"}

HANDLERS = Handlers()
findings: dict[int, list["Problem"]] = {}
"""By the scene's `session_uid`, which no scene of another file shares."""


def check(scene: Scene, *, simulates: bool) -> list["Problem"]:
    from ...scene.film.check import find_notes, find_problems, find_stale, strip_problems

    problems = find_problems(scene) + strip_problems(scene)
    problems += find_stale(scene, simulates=simulates) + find_notes(scene)
    findings[scene.session_uid] = problems
    return problems


def check_after_undo() -> None:
    for scene in [each for each in bpy.data.scenes if each.session_uid in findings]:
        # Simulating is slow, so it is done only to see whether a bake is still out of date.
        check(scene, simulates=any(each.kind == "stale" for each in findings[scene.session_uid]))
    redraw_sidebars()


@HANDLERS.on(*AFTER_UNDO)
def _after_undo(*_: object) -> None:
    if findings:
        HANDLERS.later(check_after_undo)


def why_no_video(scene: Scene) -> str:
    """Why Render Film can make no video, in words that fit the panel. Empty if it can."""
    render = scene.render
    if not render.save_output:
        return "The output is turned off"
    if render.is_movie_format:
        return "The output is a video"
    if render.image_settings.file_format in _NOT_AS_SHOWN:
        return "For a video, output PNG"
    return "No video in stereo" if render.use_multiview else ""


def video_endings(scene: Scene) -> list[str]:
    """How the name of each ticked video ends."""
    endings = {RP_VIDEO: ".mp4", RP_MASTER: ".mov", RP_PRORES: "-prores.mov"}
    ticked = [ending for name, ending in endings.items() if getattr(scene, name)]
    return [] if why_no_video(scene) else ticked


def _writes_layers(scene: Scene) -> bool:
    from ...scene.compositing.layer_writer import layer_writer

    return layer_writer(scene) is not None


def _write_layers(scene: Scene, is_wanted: bool) -> None:
    from ...scene.film.layers import stop_writing_layers, write_layers

    if is_wanted:
        write_layers(scene)
    else:
        stop_writing_layers(scene)


def _has_strips() -> bool:
    animations = (each.animation_data for each in (*bpy.data.objects, *bpy.data.shape_keys))
    tracks = (track for each in animations if each for track in each.nla_tracks)
    return any(strip.use_animated_time for track in tracks for strip in track.strips)


def _follow_strips(_scenes: object) -> None:
    from ...scene.film.stepping import follow_strips

    follow_strips()


STEPPED_STRIPS = Upkeep(_follow_strips, is_needed=_has_strips, id_types=("OBJECT", "KEY", "ACTION"))


def _late_cycles(blocks: Iterable[ID]) -> list[FCurve]:
    actions = (each for each in blocks if isinstance(each, Action) and not each.library)
    curves = (
        each for action in actions for slot in action.slots for each in slot_curves(action, slot)
    )
    return [
        each
        for each in curves
        if len(each.modifiers) > 1
        and each.modifiers[0].name.startswith(STEP_MODIFIER)
        and any(modifier.type == "CYCLES" for modifier in each.modifiers)
    ]


def _put_cycles_first(_scenes: object) -> None:
    from ...scene.film.stepped_curves import put_steps_last

    for curve in _late_cycles(bpy.data.actions):
        put_steps_last(curve)


# A Cycles modifier works only as a curve's first, and Make Cyclic adds it after the steps.
STEPPED_CYCLES = Upkeep(
    _put_cycles_first,
    is_needed=lambda: _late_cycles(bpy.data.actions),
    id_types=("ACTION",),
    is_asked=lambda depsgraph: bool(_late_cycles(each.id.original for each in depsgraph.updates)),
)


def _give_back(scenes: Iterable[Scene]) -> None:
    from ...scene.film.render_holds import give_back

    for scene in scenes:
        give_back(scene)


# An undo step, or a file that Blender saved for recovery, may date from the middle of a render.
HELD_SETTINGS = Upkeep(
    _give_back,
    is_needed=lambda: any(held_paths(each, "film") for each in bpy.data.scenes),
    events=(*AFTER_UNDO, *AFTER_LOADING),
)


def register() -> None:
    video = BoolProperty(
        name="Video",
        description="End Render Film in an .mp4 for players, with the scene's sound",
        default=True,
        options=set(),
    )
    master = BoolProperty(
        name="Master",
        description="End Render Film in a lossless .mov for editing, with the scene's sound",
        options=set(),
    )
    prores = BoolProperty(
        name="ProRes",
        description="End Render Film in a ProRes 4444 .mov, with alpha and the scene's sound",
        options=set(),
    )
    layers = BoolProperty(
        name="Layers",
        description="Also write a multilayer EXR of each frame, with lines, marks, colour and "
        "printing plates apart. A stock File Output node does it, on any farm",
        get=_writes_layers,
        set=_write_layers,
        options=set(),
    )
    setattr(Scene, RP_PRORES, prores)
    setattr(Scene, RP_LAYERS, layers)
    setattr(Scene, RP_VIDEO, video)
    setattr(Scene, RP_MASTER, master)


def unregister() -> None:
    for name in (RP_VIDEO, RP_MASTER, RP_PRORES, RP_LAYERS):
        delattr(Scene, name)
    findings.clear()
