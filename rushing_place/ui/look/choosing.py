"""Choosing a look by a click, fitting it, and trying every look on the shot."""

from pathlib import Path

from bpy.types import Context, Scene

from ...effects.look import Look
from ...effects.presets import by_group, load_look
from ...errors import UserError
from ...messages import Message
from ...scene.choosing import choose_look
from ...scene.compositing.hand_tones import are_tones_by_hand, tones_digest
from ...scene.compositing.stack import effect_nodes
from ...scene.look import has_look
from ...scene.palettes import palette_digest
from .. import live
from ..common.operator import wait_cursor
from ..common.presets import Preset
from . import viewport
from .background import FITTING, fitting, on_a_copy, while_unchanged
from .hooks import errands
from .hooks.picker import look_name
from .operators import lacks_camera
from .presets import LOOKS, trial_picture

_SLOW_PREVIEW = "Render Preview shows the look, but slowly with no graphics card."


def choose_by_click(context: Context, look: Look, *, is_own: bool) -> None:
    """A scene's first look is also shown in the viewport."""
    is_first = not has_look(context.scene)
    with wait_cursor(context):  # A file's first look appends the library.
        choose_and_fit(context.scene, look, is_own=is_own)
    if not is_first:
        return
    for shading in [each for each in viewport.viewports(context) if not live.is_on(each)]:
        if viewport.is_drawn_in_software():
            errands.leave_note(context.scene, _SLOW_PREVIEW)
        else:
            viewport.start_preview(shading)


def choose_and_fit(scene: Scene, look: Look, *, is_own: bool) -> None:
    errands.stop_fits(scene)
    if choose_look(scene, look, is_own=is_own):
        if not lacks_camera(scene):
            start_fit(scene)
    elif are_tones_by_hand(scene):
        errands.leave_note(scene, "Your own tones were kept. Fit Tones would replace them.")


def start_fit(scene: Scene) -> None:
    def state_of(scene: Scene) -> object:
        return look_name(scene), tones_digest(scene)

    steps = fitting(scene.session_uid, "fit_shot", {}, "take_fit")
    errands.start(errands.FIT, scene, while_unchanged(scene, state_of, steps))


def start_palette_fit(scene: Scene, index: int | None) -> None:
    session_uid, stack = scene.session_uid, _stack_of(scene)

    def state_of(scene: Scene) -> object:
        return _stack_of(scene) == stack and palette_digest(scene, index)

    def steps() -> errands.Steps:
        # The colours depend on the tones.
        while (found := errands.scene_with(session_uid)) and errands.progress(errands.FIT, found):
            yield FITTING
        yield from fitting(session_uid, "fit_shot_palette", {"index": index}, "take_palette")

    errands.start(errands.PALETTE, scene, while_unchanged(scene, state_of, steps()))


def start_trial(scene: Scene) -> None:
    presets = [each for held in by_group(LOOKS.presets()).values() for each in held]
    pictures = [(str(p.path), str(trial_picture(p, scene))) for p in presets if _is_sound(p)]

    messages: list[Message] = []

    def progress() -> str:
        done = sum(each["kind"] == "tried" for each in messages)
        return f"Look {done} of {len(pictures)}" if done else "Rendering the Shot..."

    data = {"pictures": pictures, "as_details": True}
    steps = on_a_copy(scene.session_uid, "try_looks", data, messages, progress)
    errands.start(errands.TRIAL, scene, steps)


def _stack_of(scene: Scene) -> list[str]:
    return [look_name(scene), *(node.name for node in effect_nodes(scene))]


def _is_sound(preset: Preset) -> bool:
    """One damaged preset must not cost the others their pictures."""
    try:
        return all(Path(each).is_file() for each in load_look(preset.path).image_paths().values())
    except UserError:
        return False
