"""Choosing a look by eye: trying them all on a shot, and changing from one to another."""

from bpy.types import Scene

from ...effects.look import Look
from ..compositing.hand_tones import are_tones_by_hand, note_tones_as_given, tones_differ
from ..compositing.tone import drop_fitted_stops, look_exposure
from ..look import apply_look


def choose_look(scene: Scene, look: Look, *, is_own: bool = False) -> bool:
    """Apply a look without losing tones that the user set. Returns whether it wants a fit.

    A preset of the user's own that was saved with tones brings them along.
    """
    brings_tones = is_own and tones_differ(look.steps[0].values, {})
    keeps_tones = are_tones_by_hand(scene) and not brings_tones
    apply_look(scene, look, keep_levels=keeps_tones)
    if keeps_tones:
        return False
    note_tones_as_given(scene, awaits_fit=not brings_tones)
    if not brings_tones:
        # So that the fit does not depend on which looks were tried before.
        drop_fitted_stops(look_exposure(scene))
    return not brings_tones
